//go:build unix

package faults

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// closeAll moves time on, on some partitions or else on all, until every window of the posts so far
// is final. It returns a time by which they all ended, and by which no later window does.
func (r *rig) closeAll(partitions ...int) time.Time {
	r.Helper()
	if partitions == nil {
		partitions = r.everyPartition()
	}
	end := r.clock.Add(r.window + r.slide)
	r.clock = end.Add(r.grace)
	var last []post
	for _, partition := range partitions {
		last = append(last, r.postAt(r.clock, partition), r.postAt(r.clock, partition), r.postAt(r.clock, partition))
	}
	r.send(last...)
	r.waitClosed(end)
	return end
}

// finish closes every window, stops the consumers, and checks all that they have published.
func (r *rig) finish(partitions ...int) {
	r.Helper()
	r.verify(r.closeAll(partitions...))
}

func (r *rig) verify(end time.Time) {
	r.Helper()
	r.waitErased()
	for len(r.consumers) > 0 {
		r.leave(r.consumers[0])
	}
	want := r.scan(end)
	r.verifyEntities(want)
	r.verifySummaries(want)
	r.verifyRejections()
	r.verifyMentions(end)
}

// A table holds the values of the output topic, by the start of their window and by their key.
type table map[time.Time]map[string]string

func (t table) put(window time.Time, key, value string) {
	if t[window] == nil {
		t[window] = map[string]string{}
	}
	t[window][key] = value
}

func decode[T any](r *rig, value []byte) (decoded T) {
	r.Helper()
	r.must(json.Unmarshal(value, &decoded))
	return decoded
}

func (r *rig) runScan(flags ...string) string {
	r.Helper()
	var input strings.Builder
	for _, record := range r.records(r.counted) {
		input.Write(append(record.Value, '\n'))
	}
	output, log, status := testenv.Command{Args: slices.Concat([]string{"scan", "--json", "-"}, flags, r.windowFlags()), Stdin: input.String()}.Run(r)
	if status != 0 {
		r.Fatalf("scan failed: %s", log)
	}
	return output
}

// scan returns the right records of the windows that end by a time.
func (r *rig) scan(end time.Time) table {
	r.Helper()
	want := table{}
	for line := range strings.Lines(r.runScan()) {
		if record := decode[trend.Record](r, []byte(line)); !record.WindowEnd.After(end) {
			want.put(record.WindowStart, record.Key, strings.TrimSpace(line))
		}
	}
	if len(want) == 0 {
		r.Fatal("scan gave nothing to compare with")
	}
	return want
}

// read returns all of a topic, each partition in its order.
func (r *rig) read(topic string) (records []broker.Record) {
	r.Helper()
	now := make(chan struct{})
	close(now)
	r.must(broker.Follower{Kafka: r.kafka.Client, Topic: topic, FromStart: true, Until: now}.Each(r.Context(), func(record broker.Record) error {
		records = append(records, record)
		return nil
	}))
	return records
}

func (r *rig) revision(record broker.Record) int64 {
	r.Helper()
	revision, err := strconv.ParseInt(record.Header("revision"), 10, 64)
	if err != nil || record.Header("schema-version") != trend.SchemaVersion {
		r.Fatalf("wrong headers %q", record.Headers)
	}
	return revision
}

// agree compares two values byte for byte or, if the memories differ, without what depends on them.
func (r *rig) agree(got, want string) bool {
	if !r.otherBaseline || want == "" {
		return got == want
	}
	counts := func(value string) trend.Record {
		record := decode[trend.Record](r, []byte(value))
		record.Confidence, record.Expected, record.Score, record.Rank, record.Warming, record.TrendingSince = 0, 0, 0, 0, false, time.Time{}
		return record
	}
	return reflect.DeepEqual(counts(got), counts(want))
}

func (r *rig) verifyEntities(want table) {
	r.Helper()
	revisions := map[int64]table{}
	highest, final := map[time.Time]int64{}, map[time.Time]int64{}
	newestFirstCopy, seen := map[int]time.Time{}, table{}
	javaPartitioner := kgo.StickyKeyPartitioner(nil).ForTopic("")
	for _, record := range r.read(r.output()) {
		entity, value, revision := decode[trend.Record](r, record.Value), string(record.Value), r.revision(record)
		window, key := entity.WindowStart, entity.Key
		if string(record.Key) != key || record.Partition != javaPartitioner.Partition(&kgo.Record{Key: record.Key}, outputPartitions) {
			r.Fatalf("key %q on partition %d: %s", record.Key, record.Partition, value)
		}
		if revisions[revision] == nil {
			revisions[revision] = table{}
		}
		if before, repeat := revisions[revision][window][key]; repeat && before != value {
			r.Fatalf("one revision has two values:\n%s\n%s", before, value)
		}
		revisions[revision].put(window, key, value)
		highest[window] = max(highest[window], revision)
		if !entity.Final {
			continue
		}
		if !r.agree(value, want[window][key]) {
			r.Fatalf("a final record differs from scan's:\n got %s\nwant %s", value, want[window][key])
		}
		if first, repeat := final[window]; repeat && first != revision && !r.republishes {
			r.Fatalf("window %v is final in revisions %d and %d, though Redis lost nothing", window, first, revision)
		}
		final[window] = max(final[window], revision)
		if seen[window][key] == "" {
			if window.Before(newestFirstCopy[record.Partition]) {
				r.Fatalf("a first copy comes after window %v: %s", newestFirstCopy[record.Partition], value)
			}
			newestFirstCopy[record.Partition] = window
			seen.put(window, key, value)
		}
	}
	for window, entities := range want {
		if got := revisions[final[window]][window]; len(got) != len(entities) || highest[window] != final[window] {
			r.Fatalf("window %v: final revision %d has %d of %d records, and the highest revision is %d",
				window, final[window], len(got), len(entities), highest[window])
		}
	}
}

func (r *rig) summaries() (summaries []trend.Summary) {
	r.Helper()
	for _, record := range r.read(r.output() + "-windows") {
		r.revision(record)
		summaries = append(summaries, decode[trend.Summary](r, record.Value))
	}
	return summaries
}

func (r *rig) verifySummaries(want table) {
	r.Helper()
	missing := maps.Clone(want)
	for _, summary := range r.summaries() {
		if !summary.Final {
			continue
		}
		if entities := len(want[summary.WindowStart]); summary.WindowEntities != entities || len(summary.Top) != min(entities, trend.SummaryTop) {
			r.Fatalf("scan has %d entities, but the summary is %+v", entities, summary)
		}
		delete(missing, summary.WindowStart)
	}
	if len(missing) > 0 {
		r.Fatalf("no final summary of %v", slices.Collect(maps.Keys(missing)))
	}
}

type rejection struct {
	origin
	Reason, Detail, Topic, Value string
	ValueBase64                  []byte `json:"value_base64"`
	Truncated                    bool
}

func (r *rig) rejected() (rejections []rejection) {
	r.Helper()
	for _, record := range r.read(r.input() + "-rejected") {
		rejections = append(rejections, decode[rejection](r, record.Value))
	}
	return rejections
}

func (r *rig) verifyRejections() {
	r.Helper()
	missing := maps.Clone(r.rejections)
	for _, got := range r.rejected() {
		if want := r.rejections[got.origin]; got.Reason != want || got.Topic != r.input() {
			r.Fatalf("a wrong rejection (want reason %q): %.500s", want, fmt.Sprintf("%+v", got))
		}
		delete(missing, got.origin)
	}
	if len(missing) > 0 {
		r.Fatalf("these rejections never came: %v", missing)
	}
}

func (r *rig) verifyMentions(end time.Time) {
	r.Helper()
	windowOf := map[string]time.Time{}
	for _, record := range r.read(r.mentions()) {
		if record.Value == nil {
			if key := string(record.Key); !r.gone[key] && key != noticeID {
				r.Fatalf("a wrong tombstone, for post %s", key)
			}
			continue
		}
		p := decode[trend.PostRecord](r, record.Value)
		if window, repeat := windowOf[p.ID]; repeat && p.ID != "" && !window.Equal(p.WindowStart) {
			r.Fatalf("the mentions of post %s come from windows %v and %v", p.ID, window, p.WindowStart)
		}
		windowOf[p.ID] = p.WindowStart
	}
	for _, p := range r.counted {
		if _, found := windowOf[p.ID]; !found && p.notice == "" && !r.gone[p.ID] && !p.Time.Add(r.window).After(end) {
			r.Fatalf("no mentions of %+v", p)
		}
	}
}
