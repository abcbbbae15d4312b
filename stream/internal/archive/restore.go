package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/timeline"
)

// Restore gives an empty Redis the windows that a lineage has left on the state topic. It returns
// tombstones for those of the group's earlier lives, to be sent once the lineage is sure to be the group's.
func Restore(ctx context.Context, t *task.Task, lineage string) (tombstones []kafka.Message, err error) {
	saved, prefix := map[string][]byte{}, t.StateKey(keyKind)
	ends, err := broker.Offsets(ctx, t.Kafka, t.Topics.State, broker.End)
	if err == nil && slices.ContainsFunc(ends, func(end int64) bool { return end > 0 }) { // reading nothing takes a fetch's whole wait
		err = t.ReadAll(ctx, t.Topics.State, func(r broker.Record) error {
			if key := string(r.Key); r.Value == nil {
				delete(saved, key)
			} else if strings.HasPrefix(key, prefix) {
				saved[key] = slices.Clone(r.Value)
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	var windows []store.Window
	for key, packed := range saved {
		if !strings.HasPrefix(key, prefix+lineage+"/") {
			tombstones = append(tombstones, kafka.Message{Topic: t.Topics.State, Key: []byte(key)})
		} else if w, err := timeline.Unpack(packed, nil); err != nil {
			t.Log.Warn("passing over a window of the timeline", "topic", t.Topics.State, "key", key, "cause", err)
		} else {
			windows = append(windows, store.Window{Name: nameOf(w.End, w.Revision), Data: packed})
		}
	}
	return tombstones, t.Store.RestoreTimeline(ctx, windows)
}
