//go:build unix

package faults

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

func TestEveryPostIsSentTwice(t *testing.T) {
	t.Parallel()
	r := newRig(t, 4, never)
	r.joinAll(2)
	for range 8 {
		posts := r.invent(r.grace)
		r.send(posts...)
		for i := range posts {
			posts[i].partition = r.random.IntN(r.partitions)
		}
		r.resend(posts...)
	}
	r.produce(r.producer, &kgo.Record{Value: []byte(notice)})
	r.sendBad("malformed", &kgo.Record{Value: []byte("hello")})
	distinct := len(r.counted)
	end := r.closeAll()

	for outcome, want := range map[string]int{"counted": distinct, "duplicate": r.copies, "skipped": 1, "rejected": 1} {
		r.waitMetric(fmt.Sprintf("records_total{outcome=%q}", outcome), want)
	}
	r.waitMetric("records_read_total", len(r.counted)+r.copies+2)
	r.waitMetric("retractions_total", 1)
	r.waitMetric(`rejections_total{reason="malformed"}`, 1)
	r.waitMetric(`entities_published_total{final="true"}`, len(r.read(r.output())))
	summaries, posts := r.summaries(), 0
	for _, summary := range summaries {
		posts += summary.WindowPosts
	}
	for _, count := range []string{`windows_published_total{final="true"}`, "window_posts_count", "window_close_seconds_count", "feedback_rounds_count"} {
		r.waitMetric(count, len(summaries))
	}
	r.waitMetric("window_posts_sum", posts)
	r.waitMetric("partitions_assigned", r.partitions)
	r.waitMetric("grace_seconds", len(r.consumers)*int(r.grace.Seconds()))
	for _, none := range []string{
		`entities_published_total{final="false"}`, `windows_published_total{final="false"}`, "partly_late_total", "posts_missed_total",
		"offsets_lost_total", "mentions_dropped_total", "rebuilds_total", "standby",
	} {
		r.waitMetric(none, 0)
	}
	// These fall, and each consumer reports its own last look at the group.
	for _, backlog := range []string{"windows_ready", "partition_lag_records"} {
		testenv.Eventually(t, backlog+" to be 0", func() bool { return r.metric(backlog) == 0 })
	}
	r.verify(end)
}

func TestAmongDifferingCopiesTheEarliestAndThenTheLongestWins(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, never)
	r.slide = r.window
	r.flow(30 * time.Second)
	winner := r.postAt(r.clock, 0)
	later, shorter := winner, winner
	later.Time, later.Text, later.partition = winner.Time.Add(time.Second), winner.Text+" and then on to Paris", 1
	shorter.Text, shorter.partition = "off to Paris", 2
	r.resend(later, shorter)
	r.send(winner)
	r.joinAll(1)
	r.finish()
}

func TestRecordsPastTheLimitsAreRejectedAndStopNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.flow(time.Minute)
	huge := []byte(`{"text": "` + strings.Repeat("<é", 3<<20) + `"}`)
	binary := bytes.Repeat([]byte{'x', 2, 0xff}, 100_000)
	r.sendBad("too_large", &kgo.Record{Value: huge[:8<<20+1]})
	r.sendBad("too_large", &kgo.Record{Value: []byte(`{"text": "` + strings.Repeat("a", 100_001) + `"}`)})
	r.sendBad("too_deep", &kgo.Record{Value: []byte(`{"text": "a", "b": ` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + `}`)})
	r.sendBad("malformed", &kgo.Record{Value: binary})
	r.flow(time.Minute)
	r.joinAll(1)
	r.finish()

	const kept = 256 << 10
	got := r.rejected()
	if value := got[0].Value; !got[0].Truncated || len(value) > kept || len(value) < kept-3 || !bytes.HasPrefix(huge, []byte(value)) {
		t.Errorf("the rejection of a huge record holds %d bytes of text", len(value))
	}
	if !bytes.Equal(got[3].ValueBase64, binary[:kept]) || got[2].Truncated || !strings.HasSuffix(got[2].Value, "]}") {
		t.Error("a rejection does not hold its record's value")
	}
}

func TestAPostWithNoTimeTakesItsRecords(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.clock = time.Now().UTC().Truncate(time.Second).Add(-10 * time.Minute) // a broker would soon delete an old record
	for _, p := range r.invent(time.Minute) {
		value := fmt.Appendf(nil, `{"id": %q, "author_id": %q, "text": %q}`, p.ID, p.Author, p.Text)
		r.produce(r.producer, &kgo.Record{Value: value, Timestamp: p.Time})
		r.counted = append(r.counted, p)
	}
	r.joinAll(1)
	r.finish()
}

func TestAConsumerSaysThatItRejectsMostOfItsInput(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.flow(5 * time.Second)
	for range 20 {
		r.sendBad("no_text", &kgo.Record{Value: []byte(`{"unheard_of": "just landed in Lisbon"}`)})
	}
	r.join().WaitForLog(`msg="rejecting most of the input" rejected=20 of=30 reason=no_text`)
	r.finish()
}

func TestTheMuteListIsReadAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.slide = r.window
	list := filepath.Join(t.TempDir(), "mute.txt")
	r.must(os.WriteFile(list, []byte("Tokyo\n"), 0o600))
	consumer := r.join("--mute", list)
	r.flow(time.Minute)
	before := r.closeAll()

	// The posts are stored before the list changes, and their window closes after.
	r.clock = r.clock.Truncate(r.window).Add(r.window)
	after := r.clock // the window that ends here may close on either side of the change
	for i := range 40 {
		r.send(post{ID: fmt.Sprint(i), Time: r.clock, Author: fmt.Sprint("spammer", i%2), Text: "everyone should move to Zentrovia"})
	}
	r.flow(30 * time.Second)
	r.waitFor("the posts to be read", r.caughtUp)
	r.must(os.WriteFile(list, []byte("Lisbon\n@spammer0\n@spammer1\n"), 0o600))
	consumer.WaitForLog("the mute list has changed")
	r.closeAll()

	var early, late []string
	for _, record := range r.read(r.output()) {
		if entity := decode[trend.Record](r, record.Value); !entity.WindowEnd.After(before) {
			early = append(early, entity.Key)
		} else if entity.WindowEnd.After(after) {
			late = append(late, entity.Key)
		}
	}
	has := slices.Contains[[]string]
	if has(early, "tokyo") || !has(early, "lisbon") || !has(late, "tokyo") || has(late, "lisbon") || has(late, "zentrovia") {
		t.Errorf("before the change: %q; after it: %q", early, late)
	}
}

func TestAnyConsumerServesTheTrends(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.joinAll(1)
	r.flow(time.Minute)
	r.closeAll()
	newcomer := r.join()
	testenv.Eventually(t, "the trends", func() bool {
		_, trends := r.get(newcomer, "/api/trends")
		return strings.Contains(trends, `"2024-03-01T12:01:00Z"`)
	})
}
