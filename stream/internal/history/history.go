// Package history keeps a group's durable state on a compacted Kafka topic: what cannot be made again
// from the input if Redis is lost. docs/state.md specifies the records.
//
// Each copy has keys of its own, and deletes the copy before it. Under fixed keys, a consumer that
// froze and woke could replace the newest copy with an old one.
package history

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/internal/envelope"
	"hybridseg/internal/wire"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/task"
)

// A History is where a group stood after one final window, and all that it had learned.
type History struct {
	Lineage  string        `json:"lineage"`
	Floor    time.Time     `json:"floor"` // windows that start before it have been published
	Trailing bool          `json:"trailing"`
	Revision int64         `json:"revision"`
	Read     map[int]int64 `json:"read"` // by partition: records before this offset have been dealt with

	Baseline store.Packed `json:"-"`
}

// Compare orders the histories of one lineage, the older first.
func (h *History) Compare(other *History) int {
	return cmp.Or(h.Floor.Compare(other.Floor), cmp.Compare(h.Revision, other.Revision))
}

const keyKind = "history"

var format = envelope.Format{Name: "history", Magic: "HSEGHIST", Version: 1}

// Records returns the records of a new copy, and their keys.
func (h *History) Records(ctx context.Context, t *task.Task) (records []kafka.Message, keys []string, err error) {
	limit, err := t.Limit(ctx, t.Topics.State)
	if err != nil {
		return nil, nil, err
	}
	head, err := json.Marshal(h)
	if err != nil {
		return nil, nil, err
	}
	sealed := format.Seal(wire.AppendSized(wire.AppendSized(nil, head), []byte(h.Baseline)))
	name := t.StateKey(keyKind) + store.NewID()
	const numberBytes = len("/000000")
	for piece := range slices.Chunk(sealed, max(1, limit-len(name)-numberBytes)) {
		key := fmt.Sprintf("%s/%06d", name, len(keys))
		records, keys = append(records, kafka.Message{Topic: t.Topics.State, Key: []byte(key), Value: piece}), append(keys, key)
	}
	return records, keys, nil
}

// Load returns the newest whole copy of a lineage, or nil, and the keys of all the group's copies.
func Load(ctx context.Context, env *task.Env, lineage string) (newest *History, keys []string, err error) {
	pieces := map[string][]byte{}
	err = env.ReadAll(ctx, env.Topics.State, func(r broker.Record) error {
		if key := string(r.Key); r.Value == nil {
			delete(pieces, key)
		} else if strings.HasPrefix(key, env.StateKey(keyKind)) {
			pieces[key] = slices.Clone(r.Value)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	keys = slices.Sorted(maps.Keys(pieces))
	copies := map[string][]byte{}
	for _, key := range keys {
		name, _ := path.Split(key)
		copies[name] = append(copies[name], pieces[key]...)
	}
	for _, sealed := range copies {
		h, err := decode(sealed)
		if err != nil {
			return nil, nil, fmt.Errorf("topic %s: %w", env.Topics.State, err)
		}
		if h != nil && h.Lineage == lineage && (newest == nil || h.Compare(newest) > 0) {
			newest = h
		}
	}
	return newest, keys, nil
}

// decode returns nil for a copy that was only partly written or partly deleted.
func decode(sealed []byte) (*History, error) {
	rest, ours := strings.CutPrefix(string(sealed[:min(len(sealed), envelope.HeaderSize)]), format.Magic)
	if ours && len(rest) >= 4 && binary.LittleEndian.Uint32([]byte(rest)) > format.Version {
		return nil, errors.New("the group's history was written by a later release: upgrade this consumer")
	}
	body, _, err := format.Open(sealed)
	if err != nil {
		return nil, nil
	}
	var h History
	r := wire.NewReader(body)
	head := r.Sized()
	if h.Baseline = r.Sized(); len(h.Baseline) == 0 {
		h.Baseline = nil
	}
	return &h, json.Unmarshal(head, &h)
}
