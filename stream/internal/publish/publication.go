// Package publish takes a window's records to Kafka. They are first fixed in the outbox in Redis, so
// that whoever sends them again sends the same bytes.
package publish

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"

	"github.com/segmentio/kafka-go"

	"hybridseg/internal/wire"
	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

// A Publication is one revision of a window, and all that follows from sending it. Its JSON is the
// outbox's head.
type Publication struct {
	Final        bool               `json:"Final"`
	Revision     int64              `json:"Revision"`
	Confirmation store.Confirmation `json:"Confirmation"`

	// For the metrics.
	Unchanged       bool           `json:"Unchanged"` // it equals the window's last provisional revision, so nothing is sent
	Entities        int            `json:"Entities"`
	Stories         map[string]int `json:"Stories,omitempty"` // by status
	Posts           int            `json:"Posts"`
	Rounds          int            `json:"Rounds"`
	Outcome         state.Outcome  `json:"Outcome"` // beyond what earlier revisions accounted for
	DroppedMentions int            `json:"DroppedMentions"`

	parts [][]byte // in the order of sending; nil for those that have been sent
}

// A destination is the first byte of a part. The rest is records: each a sized key, and then the
// value's length plus one as a uvarint, which is zero for a tombstone, and the value.
type destination byte

const (
	toOutput destination = iota + 1
	toMentions
	toWindows
	toState
	toStateLast // tombstones, which must not overtake what replaces their records
)

// partBytes bounds what Redis handles at once, and what is sent again after a failure.
const partBytes = 2 << 20

func (p *Publication) add(to destination, key string, value []byte) {
	last := len(p.parts) - 1
	if last < 0 || p.parts[last][0] != byte(to) || len(p.parts[last])+len(key)+len(value) > partBytes {
		var part []byte
		if last >= 0 && p.parts[last][0] == byte(to) { // more is likely to follow
			part = make([]byte, 0, partBytes+2*binary.MaxVarintLen32)
		}
		p.parts, last = append(p.parts, append(part, byte(to))), last+1
	}
	size := uint64(0)
	if value != nil {
		size = uint64(len(value)) + 1
	}
	p.parts[last] = append(binary.AppendUvarint(wire.AppendSized(p.parts[last], key), size), value...)
}

// messages returns a part's records, or none if the consumer has no topic for them.
func messages(part []byte, topics task.Topics, headers []kafka.Header) (all []kafka.Message, err error) {
	r := wire.NewReader(part)
	topic, known := map[destination]string{
		toOutput: topics.Output, toMentions: topics.Mentions, toWindows: topics.Windows, toState: topics.State, toStateLast: topics.State,
	}[destination(r.Uvarint())]
	for r.More() && topic != "" {
		message := kafka.Message{Topic: topic, Key: r.Sized(), Headers: headers}
		if size := r.Uvarint(); size > 0 {
			message.Value = r.Bytes(size - 1)
		}
		all = append(all, message)
	}
	if r.Cut() || !known {
		return nil, fmt.Errorf("%w: a part of the outbox is damaged", store.ErrUnreadable)
	}
	return all, nil
}

// Digest identifies the records that have been added.
func (p *Publication) Digest() string {
	hash := sha256.New()
	for _, part := range p.parts {
		hash.Write(part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// LeaveUnchanged drops the records, since Kafka has the same already.
func (p *Publication) LeaveUnchanged() {
	p.Unchanged, p.parts, p.Confirmation.Timeline = true, nil, store.TimelineChange{}
}
