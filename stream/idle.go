package stream

import (
	"context"
	"slices"
	"time"

	"hybridseg/stream/broker"
)

// idleTimers decide which partitions have been silent for long enough to be passed over. Each
// consumer keeps its own, on its own clock. The zero value has seen nothing.
type idleTimers struct {
	epoch      string
	lastActive time.Time
	posts      map[int]int64     // by partition, as last seen
	started    map[int]time.Time // by partition: since when it has been silent, with another ahead of it
}

// observe learns from a view that was read at now, and marks it as quiet and its partitions as idle.
func (t *idleTimers) observe(v *view, now time.Time, idle time.Duration) {
	if t.epoch != v.Epoch {
		*t = idleTimers{v.Epoch, now, map[int]int64{}, map[int]time.Time{}}
	}
	active := map[int]bool{}
	for _, p := range v.partitions {
		if !p.owned || p.Lag > 0 || p.posts != t.posts[p.id] {
			active[p.id] = true
			delete(t.started, p.id)
		}
		t.posts[p.id] = p.posts
	}
	if len(active) > 0 {
		if now.Sub(t.lastActive) >= idle {
			clear(t.started) // the topic wakes, and each partition gets its time to be heard from
		}
		t.lastActive = now
	}
	v.quiet = len(active) == 0 && now.Sub(t.lastActive) >= idle

	for i := range v.partitions {
		p := &v.partitions[i]
		ahead := func(other partitionView) bool { return other.Lag > 0 || other.Watermark.After(p.Watermark) }
		if t.started[p.id].IsZero() && !active[p.id] && slices.ContainsFunc(v.partitions, ahead) {
			t.started[p.id] = now
		}
		started := t.started[p.id]
		p.idle = v.quiet || !started.IsZero() && now.Sub(started) >= idle
	}
}

// silenceReadings is how many readings an owner gets to show that its unread records are not posts.
const silenceReadings = 5

// confirmSilent asks Kafka whether the view knows every partition, and whether the given ones have
// no posts beyond those it knows. Their owners' word is a moment old, and they may have frozen since.
func (c *Consumer) confirmSilent(ctx context.Context, v *view, partitions []int) (bool, error) {
	count, err := broker.PartitionsNow(ctx, c.Kafka, c.InputTopic)
	if err != nil || count > len(v.partitions) {
		return false, err
	}
	ends, err := broker.OffsetsIn(ctx, c.Kafka, c.InputTopic, broker.End, partitions...)
	// A partition of nothing but notices may never be at its end when it is looked at.
	latest := c.watcher.latest()
	for readings := 0; err == nil && readings < silenceReadings; readings++ {
		unread := false
		for i, id := range partitions {
			then, now := v.Partitions[id], latest.Partitions[id]
			if latest.Epoch != v.Epoch || now.Posts != then.Posts || ends[i] < then.Next {
				return false, nil
			}
			unread = unread || now.Next < ends[i]
		}
		if !unread {
			return true, nil
		}
		latest, err = c.watcher.after(ctx, latest.number)
	}
	return false, err
}
