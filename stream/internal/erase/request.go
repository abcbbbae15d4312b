// Package erase follows each delete with tombstones on the mentions topic.
//
// A reader asks for an erasure on the state topic, where the request outlasts any consumer and Redis.
// The group's one eraser carries it out once no publication can still hold the post, and deletes it.
package erase

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

const keyKind = "erase"

// A request is the value of a record on the state topic.
type request struct {
	Partition int   `json:"partition"`
	Next      int64 `json:"next"` // once the partition is stored up to this offset, closers know the retractions
	// Search says that the posts must be looked for. Otherwise their keys are the retractions' ids.
	Search      bool               `json:"search"`
	Retractions []state.Retraction `json:"retractions"`

	seen time.Time // by this eraser
}

// Ask asks for the erasure of retractions that are about to be stored with a partition's next offset.
func Ask(ctx context.Context, t *task.Task, partition int, next int64, retractions []state.Retraction) error {
	if t.Topics.Mentions == "" || len(retractions) == 0 {
		return nil
	}
	limit, err := t.Limit(ctx, t.Topics.State)
	if err != nil {
		return err
	}
	// An id is its post's key, so that tombstone need not wait. It may also be a retweet's or an edit's local id.
	keyed := slices.DeleteFunc(slices.Clone(retractions), func(r state.Retraction) bool { return r.ID == "" })
	bySearch := map[bool][]state.Retraction{true: retractions}
	if len(keyed) > 0 {
		bySearch[false] = keyed
	}
	var messages []kafka.Message
	for search, some := range bySearch {
		if messages, err = (request{Partition: partition, Next: next, Search: search, Retractions: some}).appendTo(messages, t.Env, limit); err != nil {
			return err
		}
	}
	return t.Send(ctx, messages)
}

// appendTo halves a request until its records fit in limit bytes.
func (r request) appendTo(messages []kafka.Message, env *task.Env, limit int) ([]kafka.Message, error) {
	key := env.StateKey(keyKind) + store.NewID()
	value, err := json.Marshal(r)
	switch {
	case err != nil || len(key)+len(value) <= limit:
		return append(messages, kafka.Message{Topic: env.Topics.State, Key: []byte(key), Value: value}), err
	case len(r.Retractions) == 1:
		env.Log.Warn("a delete's id is too long for a record of the state topic, so no tombstone follows it", "topic", env.Topics.State)
		return messages, nil
	}
	first, second, half := r, r, len(r.Retractions)/2
	first.Retractions, second.Retractions = r.Retractions[:half], r.Retractions[half:]
	if messages, err = first.appendTo(messages, env, limit); err != nil {
		return nil, err
	}
	return second.appendTo(messages, env, limit)
}
