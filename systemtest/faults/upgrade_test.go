//go:build unix

package faults

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"

	"hybridseg/stream"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// namesFlag returns a --names flag, which changes the model.
func (r *rig) namesFlag(name string) []string {
	path := filepath.Join(r.TempDir(), "names.csv")
	r.must(os.WriteFile(path, []byte(name+",product\n"), 0o600))
	return []string{"--names", path}
}

const tookOver = "took the group over"

// verifyChange checks that the windows from one on are those of scan with the present flags, whole,
// and scored against a baseline that was not lost.
func (r *rig) verifyChange(from, end time.Time) {
	r.Helper()
	r.otherBaseline = true
	got := table{}
	for _, record := range r.read(r.output()) {
		if entity := decode[trend.Record](r, record.Value); entity.Final && !entity.WindowStart.Before(from) {
			if entity.Warming || got[entity.WindowStart][entity.Key] != "" {
				r.Fatalf("warming, or published twice: %s", record.Value)
			}
			got.put(entity.WindowStart, entity.Key, string(record.Value))
		}
	}
	for window, entities := range r.scan(end) {
		for key, want := range entities {
			if value := got[window][key]; !window.Before(from) && (len(got[window]) != len(entities) || value == "" || !r.agree(value, want)) {
				r.Fatalf("window %v has %d of %d records:\n got %s\nwant %s", window, len(got[window]), len(entities), value, want)
			}
		}
	}
	if len(got) == 0 {
		r.Fatal("no window followed the change")
	}
	r.verifyRejections()
}

func (r *rig) floor() time.Time {
	return time.UnixMilli(r.snapshot().Floor * r.slide.Milliseconds()).UTC()
}

func TestAGroupGoesOnByItselfWithOtherSettings(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*rig) (before, after []string){
		"another recogniser": func(*rig) (_, _ []string) { return nil, []string{"--recognizer", "tagger"} },
		"other names":        func(r *rig) (_, _ []string) { return r.namesFlag("Unheardof"), r.namesFlag("huge crowd") },
		"fewer languages":    func(*rig) (_, _ []string) { return nil, []string{"--lang", "en"} },
		"more languages":     func(*rig) (_, _ []string) { return []string{"--lang", "en"}, nil },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 2, never)
			before, after := change(r)
			r.shared = before
			r.joinAll(1)
			r.flow(3 * time.Minute)
			// Each slide begins with posts that --lang en passes over, in batches of their own.
			for i := range 8 {
				posts := r.invent(r.slide / 2)
				for at := range posts {
					if i%2 == 0 {
						posts[at].Text, posts[at].Lang = "hoje não vou sair de casa porque está muito frio: "+posts[at].Text, "pt"
					}
				}
				r.send(posts...)
				r.waitFor("the posts to be read", r.caughtUp)
			}
			r.settle()
			r.leave(r.consumers[0])

			floor := r.floor()
			r.shared = after
			r.join().WaitForLog(tookOver)
			r.flow(time.Minute)
			r.verifyChange(floor, r.closeAll())
		})
	}
}

func TestAnUpgradeKeepsOpenWindowsThatKafkaNoLongerHas(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(4 * time.Minute)
	r.settle()
	r.expire(1, r.snapshot().Partitions[1].Next)

	r.shared = r.namesFlag("huge crowd")
	r.join().WaitForLog("analysed again")
	floor := r.floor()
	r.flow(time.Minute)
	r.verifyChange(floor, r.closeAll())
}

func TestARollingUpdateChangesTheStateOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, 4, soon)
	r.joinAll(2)
	r.flow(3 * time.Minute)
	old, update := slices.Clone(r.consumers), r.namesFlag("Unheardof")
	newer := r.join(update...)
	for _, consumer := range old {
		consumer.WaitForLog("standing by")
	}
	epoch := r.snapshot().Epoch
	r.flow(time.Minute)

	r.kill(old[0])
	restarted := r.join() // as a supervisor would
	restarted.WaitForLog("standing by")
	r.join(update...)
	for until := time.Now().Add(4 * sessionTimeout); time.Now().Before(until); r.settle() {
		r.flow(r.slide)
		time.Sleep(500 * time.Millisecond)
	}
	if status, why := r.get(restarted, "/readyz"); status != http.StatusOK || r.metric("standby") != 2 {
		t.Errorf("%d consumers stand by, and /readyz is %d: %s", r.metric("standby"), status, why)
	}
	if r.snapshot().Epoch != epoch || strings.Count(newer.Stderr(), tookOver) != 1 {
		t.Fatal("the state went back and forth")
	}

	// The update is rolled back.
	r.leave(newer)
	r.leave(r.consumers[len(r.consumers)-1])
	r.flow(time.Minute)
	r.finish()
}

func TestTheBaselinesOutlastRedisOnACompactedTopic(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	for range 3 {
		r.flow(2 * time.Minute)
		r.settle()
		r.flushRedis()
	}
	r.finish()

	kept := map[string]bool{}
	for _, record := range r.read(r.output() + "-state") {
		if kept[string(record.Key)] = true; record.Value == nil || strings.Contains(string(record.Key), "/window/") {
			delete(kept, string(record.Key))
		}
	}
	if len(kept) == 0 || len(kept) > 2 { // a publication that met the last flush may have left one more
		t.Errorf("compaction would leave %v", kept)
	}
	response, err := r.kafka.Client.Client().DescribeConfigs(t.Context(), &kafka.DescribeConfigsRequest{Resources: []kafka.DescribeConfigRequestResource{
		{ResourceType: kafka.ResourceTypeTopic, ResourceName: r.output() + "-state", ConfigNames: []string{"cleanup.policy"}},
	}})
	if err != nil || response.Resources[0].ConfigEntries[0].ConfigValue != "compact" {
		t.Errorf("the topic's settings are %+v (%v)", response, err)
	}
}

// A releasedGroup is testdata/format1.json.gz.
type releasedGroup struct {
	Redis map[string]struct {
		Hash   map[string][]byte
		String []byte
		Zset   map[string]float64
	}
	Commits  []kafka.OffsetCommit
	Input    [][]post
	Records  []string `json:"outbox_records"`
	Revision int64    `json:"outbox_revision"`
}

// restoreReleasedGroup gives the rig the state of a group of format 1.
func (r *rig) restoreReleasedGroup() (group releasedGroup) {
	r.Helper()
	file, err := os.Open("testdata/format1.json.gz")
	r.must(err)
	defer func() { r.must(file.Close()) }()
	plain, err := gzip.NewReader(file)
	r.must(err)
	r.must(json.NewDecoder(plain).Decode(&group))

	for partition, posts := range group.Input {
		for i := range posts {
			posts[i].partition = partition
		}
		r.send(posts...)
	}
	r.clock, r.serial = r.clock.Add(270*time.Second), len(r.counted)
	r.persist("the commits", func() error {
		response, err := r.kafka.Client.Client().OffsetCommit(r.Context(), &kafka.OffsetCommitRequest{
			GroupID: r.name, GenerationID: -1, Topics: map[string][]kafka.OffsetCommit{r.input(): group.Commits},
		})
		if err != nil {
			return err
		}
		return response.Topics[r.input()][0].Error
	})
	client, ctx := r.redis.Client.Client, r.Context()
	for name, value := range group.Redis {
		key := fmt.Sprintf("%s:{%[1]s}:%s", r.name, name)
		for field, data := range value.Hash {
			switch field {
			case "settings":
				data = []byte(strings.Replace(string(data), "g1-tweets", r.input(), 1))
			case "lease_until": // the machine that wrote it may have had a later date
				data = []byte("0")
			}
			r.must(client.HSet(ctx, key, field, data).Err())
		}
		for member, score := range value.Zset {
			r.must(client.ZAdd(ctx, key, redis.Z{Score: score, Member: member}).Err())
		}
		if value.String != nil {
			r.must(client.Set(ctx, key, value.String, 0).Err())
		}
	}
	return group
}

func TestAGroupOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ expire, flush bool }{
		"and goes on":                         {},
		"with posts that Kafka no longer has": {expire: true},
		"and outlasts Redis from then on":     {flush: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 2, never)
			group := r.restoreReleasedGroup()
			unsent := r.floor()
			r.waitFor("the old state to be read", func(s *stream.Status) bool {
				return s.Partitions[0].Offset == 68 && s.Windows[0].Start.Equal(unsent) && s.Windows[0].State == "closing" && s.Windows[0].Posts == 30
			})

			if test.expire {
				r.expire(0, 68)
			}
			consumer := r.join()
			consumer.WaitForLog(tookOver)
			testenv.Eventually(t, "the old windows", func() bool {
				_, trends := r.get(consumer, "/api/trends")
				return strings.Contains(trends, `"window_start":"2024-03-01T11:59:20Z"`)
			})
			if test.flush {
				r.flushRedis()
			}
			r.flow(time.Minute)
			r.verifyChange(unsent.Add(r.slide), r.closeAll())

			var sent []string
			for _, record := range r.read(r.output()) {
				if r.revision(record) == group.Revision {
					sent = append(sent, string(record.Value))
				}
			}
			if slices.Sort(sent); !slices.Equal(sent, slices.Sorted(slices.Values(group.Records))) {
				t.Errorf("the outbox was sent as\n%s\nwant\n%s", sent, group.Records)
			}
			if first, text := r.summaries()[0], r.read(r.mentions()); !first.WindowStart.Equal(unsent) || first.WindowEntities != len(sent) || len(text) == 0 {
				t.Errorf("the first summary is %+v, with %d mentions", first, len(text))
			}
			if left := r.redis.Client.Client.Keys(t.Context(), "*:pane:*:85464730").Val(); len(left) > 0 {
				t.Errorf("the old panes are left: %q", left)
			}
		})
	}
}
