package task

import (
	"context"

	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
)

// silenceReadings is how many readings an owner gets to show that its unread records are not posts.
const silenceReadings = 5

// ConfirmSilent asks Kafka whether a view knows every partition, and whether the given ones have
// no posts beyond those it knows. Their owners' word is a moment old, and they may have frozen since.
func (e *Env) ConfirmSilent(ctx context.Context, v *state.View, partitions []int) (bool, error) {
	count, err := broker.PartitionsNow(ctx, e.Kafka, e.Topics.Input)
	if err != nil || count > len(v.Partitions) {
		return false, err
	}
	ends, err := broker.OffsetsIn(ctx, e.Kafka, e.Topics.Input, broker.End, partitions...)
	// A partition of nothing but notices may never be at its end when it is looked at.
	latest := e.Watcher.Latest()
	for readings := 0; err == nil && readings < silenceReadings; readings++ {
		unread := false
		for i, id := range partitions {
			then, now := v.Snapshot.Partitions[id], latest.Snapshot.Partitions[id]
			if latest.Epoch != v.Epoch || now.Posts != then.Posts || ends[i] < then.Next {
				return false, nil
			}
			unread = unread || now.Next < ends[i]
		}
		if !unread {
			return true, nil
		}
		latest, err = e.Watcher.After(ctx, latest)
	}
	return false, err
}
