//go:build unix

package faults

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/stream"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// sendFromTheFuture sends a run of posts that are dated three hours from now.
func (r *rig) sendFromTheFuture(count, partition int) {
	r.Helper()
	for range count {
		r.sendMisdated("future", time.Now().Add(3*time.Hour), partition)
	}
}

// newLiveRig returns a rig whose posts begin some time ago.
func newLiveRig(t *testing.T, partitions int, ago time.Duration) *rig {
	r := newRig(t, partitions, soon)
	r.clock = time.Now().UTC().Truncate(time.Minute).Add(-ago)
	return r
}

func TestNoNumberOfFuturePostsCostsAnHonestOne(t *testing.T) {
	t.Parallel()
	r := newLiveRig(t, 6, 10*time.Minute)
	r.joinAll(2)
	r.sendFromTheFuture(5, 5) // before it has any other
	r.flow(time.Minute)
	r.sendFromTheFuture(40, 0)
	r.waitMetric(`rejections_total{reason="future"}`, 45)
	r.waitFor("the topic to go quiet", func(s *stream.Status) bool { return len(s.Windows) > 0 && s.Windows[0].State == "provisional" })
	_, trends := r.get(r.consumers[0], "/api/trends")
	if latest := decode[struct{ Latest trend.Summary }](r, []byte(trends)).Latest; latest.WindowStart.After(r.clock) || latest.WindowPosts == 0 {
		t.Errorf("the latest window is %+v", latest)
	}

	// A partition that gets nothing else holds no window open.
	for range 6 {
		r.flow(r.grace, 0, 1, 2, 3, 4)
		r.sendFromTheFuture(3, 5)
	}
	r.finish(0, 1, 2, 3, 4)
}

// sendStamped sends posts that must count, in records that are stamped some time after them.
func (r *rig) sendStamped(after time.Duration, posts ...post) {
	r.Helper()
	records := r.records(posts)
	for i, record := range records {
		record.Timestamp = posts[i].Time.Add(after)
	}
	r.produce(r.producer, records...)
	r.counted = append(r.counted, posts...)
}

func (r *rig) postsAt(at time.Time, count int) (posts []post) {
	for range count {
		posts = append(posts, r.postAt(at, 0))
	}
	return posts
}

// By the time that they are read, these posts are no longer in the future.
func TestRecordsStampsExposeFuturePostsInABacklog(t *testing.T) {
	t.Parallel()
	r := newLiveRig(t, 1, 5*time.Hour)
	r.sendStamped(time.Second, r.invent(time.Minute)...)
	r.sendStamped(-3*time.Hour, r.postsAt(r.clock.Add(3*time.Hour), 10)...) // only the posts are wrong
	r.sendStamped(time.Second, r.invent(time.Minute)...)
	r.sendStamped(0, r.postsAt(r.clock.Add(3*time.Hour), 10)...) // so are their records
	r.sendStamped(time.Second, r.invent(time.Minute)...)
	r.joinAll(1)
	r.finish()
}

func TestAWrongStampCostsNoPost(t *testing.T) {
	t.Parallel()
	r := newLiveRig(t, 1, 5*time.Hour)
	for _, wrongBy := range []time.Duration{-10 * time.Minute, -10 * time.Minute, 0, -time.Minute, -3 * time.Hour} {
		r.sendStamped(wrongBy, r.invent(time.Minute)...)
		r.clock = r.clock.Add(20 * time.Minute)
	}
	r.joinAll(1)
	r.finish()
}

func TestAFastClockCostsNothingToACollectorThatIsCatchingUp(t *testing.T) {
	t.Parallel()
	r := newLiveRig(t, 1, 15*time.Minute)
	r.joinAll(1)
	r.flow(time.Minute)
	r.send(r.postsAt(time.Now().UTC().Add(2*time.Minute), 10)...)
	r.flow(time.Minute)
	r.finish()
}

func TestAPartitionOfNothingButOldPostsHoldsNothingBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.settle()
	old, passed := r.records([]post{r.postAt(r.clock.Add(-4*time.Hour), 1)})[0], r.clock
	go func() {
		for ctx := t.Context(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			r.producer.ProduceSync(ctx, &kgo.Record{Partition: 1, Value: old.Value})
		}
	}()
	r.waitFor("the old posts to come", func(*stream.Status) bool { return r.metric("rejections_total") > 0 })
	r.flow(3*time.Minute, 0)
	r.waitFor("a window to close", func(s *stream.Status) bool { return len(s.Windows) > 0 && s.Windows[0].Start.After(passed) })
}

func TestAStraysProvisionalWindowDoesNotStayTheLatest(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, soon)
	r.joinAll(1)
	r.flow(time.Minute)
	r.sendMisdated("future", r.clock.Add(3*time.Hour), 0) // in a replay, only its followers can tell
	r.waitProvisional(1)
	r.flow(time.Minute)
	testenv.Eventually(t, "an honest latest window", func() bool {
		_, trends := r.get(r.consumers[0], "/api/trends")
		return decode[struct{ Latest trend.Summary }](r, []byte(trends)).Latest.WindowStart.Before(r.clock)
	})
	r.finish()
}

func newAdaptingRig(t *testing.T, partitions int) *rig {
	r := newRig(t, partitions, soon)
	r.adapts, r.grace = true, trend.DefaultGrace
	return r
}

// shortfall returns how many posts the final windows from some time on lack, and how many they should have.
func (r *rig) shortfall(from time.Time) (lacking, all int) {
	r.Helper()
	for _, summary := range r.summaries() {
		if summary.Final && !summary.WindowStart.Before(from) {
			for _, p := range r.counted {
				if !p.Time.Before(summary.WindowStart) && p.Time.Before(summary.WindowEnd) {
					all++
					lacking++
				}
			}
			lacking -= summary.WindowPosts
		}
	}
	return lacking, all
}

func TestTheWaitFollowsACollectorThatIsBehind(t *testing.T) {
	t.Parallel()
	r := newAdaptingRig(t, 2)
	start, consumer := r.clock, r.join()
	for range 36 {
		fresh, behind := r.invent(10*time.Second), []post(nil)
		for _, p := range fresh {
			behind = append(behind, r.postAt(p.Time.Add(-time.Minute), p.partition))
		}
		r.send(slices.Concat(fresh, behind)...)
	}
	r.waitMetric("grace_seconds", 70)
	consumer.WaitForLog("posts came after some of their windows had closed")
	r.grace = 70 * time.Second
	r.closeAll()
	if r.metric("posts_missed_total") == 0 {
		t.Error("no post is counted as missed, though the first ones were")
	}
	if lacking, all := r.shortfall(start.Add(time.Minute)); lacking != 0 || all == 0 {
		t.Errorf("later windows lack %d of %d posts", lacking, all)
	}
}

func TestTheWaitFollowsAPartitionThatIsPolled(t *testing.T) {
	t.Parallel()
	r := newAdaptingRig(t, 2)
	r.joinAll(1)
	var settled time.Time
	for poll := range 8 { // long enough for a wait that nothing renews to fall
		posts := r.invent(4 * time.Minute)
		r.send(slices.DeleteFunc(slices.Clone(posts), func(p post) bool { return p.partition == 1 })...)
		// Time enough to pass partition 1 over, and to close all that may be closed without it.
		r.waitFor("the topic to go quiet", func(s *stream.Status) bool {
			return r.caughtUp(s) && slices.ContainsFunc(s.Windows, func(w stream.WindowStatus) bool { return w.State == "provisional" })
		})
		time.Sleep(2 * r.idle)
		r.send(slices.DeleteFunc(posts, func(p post) bool { return p.partition == 0 })...)
		if poll == 1 {
			settled = r.clock
		}
	}
	r.grace = 5 * time.Minute
	r.closeAll()
	if lacking, all := r.shortfall(settled); lacking != 0 || all == 0 {
		t.Errorf("later windows lack %d of %d posts", lacking, all)
	}
}

func TestStatusesThatAreHoursOldSlowNothing(t *testing.T) {
	t.Parallel()
	r := newAdaptingRig(t, 1)
	consumer := r.join()
	for range 12 {
		r.flow(r.grace)
		for range 3 {
			r.sendMisdated("late", r.clock.Add(-time.Duration(2+r.random.IntN(5))*time.Hour), 0)
		}
	}
	end := r.closeAll() // which allows for no more than the least grace
	r.waitMetric("posts_missed_total", 0)
	if strings.Contains(consumer.Stderr(), "level=WARN") {
		t.Error("the consumer has warned")
	}
	r.verify(end)
}
