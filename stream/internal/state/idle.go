package state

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
func (t *idleTimers) observe(v *View, now time.Time, idle time.Duration) {
	if t.epoch != v.Epoch {
		*t = idleTimers{v.Epoch, now, map[int]int64{}, map[int]time.Time{}}
	}
	active := map[int]bool{}
	for _, p := range v.Partitions {
		if !p.Owned || p.Lag > 0 || p.Posts != t.posts[p.ID] {
			active[p.ID] = true
			delete(t.started, p.ID)
		}
		t.posts[p.ID] = p.Posts
	}
	if len(active) > 0 {
		if now.Sub(t.lastActive) >= idle {
			clear(t.started) // the topic wakes, and each partition gets its time to be heard from
		}
		t.lastActive = now
	}
	v.Quiet = len(active) == 0 && now.Sub(t.lastActive) >= idle

	for i := range v.Partitions {
		p := &v.Partitions[i]
		ahead := func(other PartitionView) bool { return other.Lag > 0 || other.Watermark.After(p.Watermark) }
		if t.started[p.ID].IsZero() && !active[p.ID] && slices.ContainsFunc(v.Partitions, ahead) {
			t.started[p.ID] = now
		}
		started := t.started[p.ID]
		p.Idle = v.Quiet || !started.IsZero() && now.Sub(started) >= idle
	}
}
