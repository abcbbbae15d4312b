//go:build unix

package faults

import (
	"slices"
	"testing"
	"time"

	"hybridseg/stream"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// waitProvisional waits for a provisional summary with some number of posts.
func (r *rig) waitProvisional(posts int) (summary trend.Summary) {
	r.Helper()
	testenv.Eventually(r, "a provisional window", func() bool {
		summaries := r.summaries()
		at := slices.IndexFunc(summaries, func(s trend.Summary) bool { return !s.Final && s.WindowPosts == posts })
		if at >= 0 {
			summary = summaries[at]
		}
		return at >= 0
	})
	return summary
}

func TestTheLastWindowIsPublishedWhenTheStreamGoesQuiet(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.slide = r.window
	noon := r.clock
	r.send(r.postAt(noon.Add(10*time.Second), 0), r.postAt(noon.Add(20*time.Second), 1), r.postAt(noon.Add(30*time.Second), 2))
	r.joinAll(1)
	if got := r.waitProvisional(3); !got.WindowStart.Equal(noon) || got.WindowEntities == 0 {
		t.Errorf("the provisional window is %+v", got)
	}

	r.resend(r.counted[0])
	r.waitMetric(`records_total{outcome="duplicate"}`, 1)
	r.send(r.postAt(noon.Add(5*time.Second), 0))
	r.waitProvisional(4)
	if got := r.summaries(); len(got) != 2 {
		t.Errorf("only a change should be published, but the summaries are %+v", got)
	}
	r.clock = noon.Add(time.Minute)
	r.finish()
}

func TestAProducerStallsAndBackfills(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, 3*time.Second)
	r.joinAll(1)
	r.flow(90 * time.Second)
	r.waitFor("the topic to go quiet", func(s *stream.Status) bool { return len(s.Windows) > 0 && s.Windows[0].State == "provisional" })

	// Every partition is idle by now, and the ten minutes reach one well before the others.
	backfill := r.invent(10 * time.Minute)
	first := func(p post) bool { return p.partition == 0 }
	woke := time.Now()
	r.send(slices.DeleteFunc(slices.Clone(backfill), func(p post) bool { return !first(p) })...)
	time.Sleep(r.idle / 6)
	r.send(slices.DeleteFunc(backfill, first)...)
	if time.Since(woke) >= r.idle {
		t.Skip("the machine is so busy that the backfill took longer than --idle, and was rightly passed over")
	}
	r.finish()
}

func TestAStrayPostClosesNothing(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]time.Time{"live": time.Now().UTC().Truncate(time.Second).Add(-10 * time.Minute), "in a replay": time.Date(2015, 5, 1, 12, 0, 0, 0, time.UTC)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, 2, soon)
			r.clock = start
			r.joinAll(1)
			r.flow(time.Minute)
			r.sendMisdated("future", start.AddDate(1, 0, 0), 0)
			r.flow(time.Minute)

			r.sendMisdated("future", start.AddDate(1, 0, 0), 1) // and nothing follows this one for a while
			r.waitMetric(`rejections_total{reason="future"}`, 2)
			r.flow(2 * time.Minute)
			r.finish()
			for _, summary := range r.summaries() {
				if summary.WindowStart.After(r.clock) {
					t.Fatalf("a stray's window was published: %+v", summary)
				}
			}
		})
	}
}

func TestAHeldPostIsRejectedWithItsOwnBytes(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, time.Hour)
	r.joinAll(1)
	r.flow(time.Minute)
	stray := r.records([]post{r.postAt(r.clock.AddDate(1, 0, 0), 0)})[0]
	stray.Value = append([]byte{0, 0, 0, 0, 7}, stray.Value...) // a schema registry's frame, which is no text
	r.waitFor("the posts to be read", r.caughtUp)
	r.sendBad("future", stray)
	r.waitFor("the stray to be read", r.caughtUp)
	r.flow(time.Minute)
	r.finish()
	if got := r.rejected()[0].ValueBase64; !slices.Equal(got, stray.Value) {
		t.Errorf("got %q, want %q", got, stray.Value)
	}
}

func TestAGapOfAMonthSendsOneEmptyWindow(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.clock = r.clock.AddDate(0, 1, 0)
	resumed := r.clock
	r.flow(2 * time.Minute)
	r.finish()
	empty := slices.DeleteFunc(r.summaries(), func(s trend.Summary) bool { return s.WindowPosts > 0 || s.WindowStart.After(resumed) })
	if len(empty) != 1 || !empty[0].Final {
		t.Errorf("the gap's summaries are %+v", empty)
	}
}

// Only other partitions bear out its time, so nothing ever settles it on its own.
func TestALonePostOnAQuietPartitionCounts(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(1)
	r.flow(time.Minute)
	r.flow(3*time.Minute, 0)
	r.send(r.postAt(r.clock, 1))
	r.flow(3*time.Minute, 0)
	r.finish(0)
}

func TestAVeryLatePostOpensNoWindow(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	noon := r.clock
	r.joinAll(1)
	r.flow(4*time.Minute, 0)
	r.settle()
	r.sendMisdated("late", noon.Add(time.Minute), 0) // its own partition has passed it
	r.sendMisdated("late", noon.Add(time.Minute), 1) // its own has not, but its windows are closed
	r.flow(time.Minute)
	r.finish()
}

func TestAPartlyLatePostJoinsTheWindowsThatItsPartitionHasNotPassed(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.grace = 0
	noon := r.clock
	// Partition 1 is silent, so every window is still open: only the post's own partition judges it.
	r.send(r.invent(85*time.Second, 0)...)
	r.produce(r.producer, r.records([]post{r.postAt(noon.Add(45*time.Second), 0)})...)
	r.joinAll(1)
	r.closeAll()
	r.waitMetric("partly_late_total", 1)
	got := map[time.Duration]int{}
	for _, summary := range r.summaries() {
		got[summary.WindowStart.Sub(noon)] = summary.WindowPosts
	}
	for start, want := range map[time.Duration]int{0: 120, 20 * time.Second: 120, 40 * time.Second: 90 + 1, time.Minute: 50} {
		if got[start] != want {
			t.Errorf("the window at %v has %d posts, want %d", start, got[start], want)
		}
	}
}
