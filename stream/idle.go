package stream

import (
	"slices"
	"time"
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
		if !p.owned || p.Lag > 0 || p.Posts != t.posts[p.id] {
			active[p.id] = true
			delete(t.started, p.id)
		}
		t.posts[p.id] = p.Posts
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
