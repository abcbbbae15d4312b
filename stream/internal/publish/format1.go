package publish

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"fmt"

	"hybridseg/internal/wire"
	"hybridseg/store"
	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

// publicationOfFormat1 is a gob, so its names are the format and must never change.
type publicationOfFormat1 struct {
	Final, Unchanged  bool
	Revision          int64
	Mentions, Summary []byte
	Confirmation      struct {
		Floor, Window               int64
		Progress, Baseline, Summary []byte
		Retire                      []int64
		History                     int
	}
	Posts, Rounds, DroppedMentions int
	Outcome                        struct{ Counted, Duplicate int }
}

// waitingInFormat1 reads an outbox of format 1: the entities, a gob of the rest, and the entities'
// size as a uint64.
func waitingInFormat1(ctx context.Context, t *task.Task, lease *store.Lease) (*Publication, error) {
	encoded, err := lease.OutboxOfFormat1(ctx)
	if err != nil {
		return nil, err
	}
	end := len(encoded) - 8
	if end < 0 || binary.LittleEndian.Uint64(encoded[end:]) > uint64(end) {
		return nil, fmt.Errorf("%w: the outbox is cut short", store.ErrUnreadable)
	}
	size := binary.LittleEndian.Uint64(encoded[end:])
	var old publicationOfFormat1
	if err := gob.NewDecoder(bytes.NewReader(encoded[size:end])).Decode(&old); err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	c := old.Confirmation
	p := &Publication{
		Final: old.Final, Revision: old.Revision, Posts: old.Posts, Rounds: old.Rounds,
		DroppedMentions: old.DroppedMentions, Outcome: state.Outcome(old.Outcome),
		Confirmation: store.Confirmation{Floor: c.Floor, Progress: c.Progress, Retire: c.Retire},
	}
	if c.Baseline != nil {
		p.Confirmation.Baseline = store.Pack(c.Baseline)
	}
	eachOfFormat1(encoded[:size], func(key string, value []byte) {
		p.add(toOutput, key, value)
		p.Entities++
	})
	eachOfFormat1(old.Mentions, func(key string, value []byte) { p.add(toMentions, mentionKey(key, value), value) })
	p.add(toWindows, t.Group, old.Summary)
	if c.Summary != nil {
		change, err := archive.AddOfFormat1(ctx, t, c.Summary, old.Revision)
		if err != nil {
			return nil, err
		}
		p.ChangeTimeline(change)
	}
	if old.Unchanged {
		p.LeaveUnchanged()
	}
	return p, nil
}

// eachOfFormat1 reads records that are each a key and a value, after their lengths as uint32.
func eachOfFormat1(records []byte, use func(key string, value []byte)) {
	for r := wire.NewReader(records); r.More(); {
		if sizes := r.Bytes(8); sizes != nil {
			use(string(r.Bytes(uint64(binary.LittleEndian.Uint32(sizes)))), r.Bytes(uint64(binary.LittleEndian.Uint32(sizes[4:]))))
		}
	}
}
