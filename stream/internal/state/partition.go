// Package state gives meaning to what package store keeps: the documents and chunks of a group's
// working state, and the view of them from which every task decides what to do.
//
// The documents are JSON, and their tags are the format: docs/state.md specifies it. Format 2 only
// added to format 1's names, so one decoder reads both.
package state

import (
	"encoding/json"
	"fmt"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/watermark"
)

// A Partition is all that a partition's next owner needs in order to decide as this one would.
type Partition struct {
	Owner   string        `json:"Owner"`             // empty between owners
	Term    time.Duration `json:"Term"`              // how long the owner may go without writing before it counts as none
	Trouble string        `json:"Trouble,omitempty"` // why the last owner let go, if it failed
	Lag     int64         `json:"Lag"`               // offsets left to read
	Log     string        `json:"Log,omitempty"`     // the one in which the next offset is meant

	Tracker   watermark.Tracker[*Pending] `json:"Tracker"`
	Disorder  watermark.Disorder          `json:"Disorder,omitzero"`
	Watermark time.Time                   `json:"Watermark"` // zero until the tracker has a credible time

	Panes       map[int64]Share `json:"Panes,omitempty"`
	Retractions map[int64]Share `json:"Retractions,omitempty"` // by the last window that they reach
	// Passings holds the earliest posts for which each window is the first that they have not passed by the grace.
	Passings map[int64]watermark.Passing `json:"Passings,omitempty"`

	// Replay is the offset that had been reached before the state was made again. Records before it
	// have been dealt with once, so those that now seem late are not rejected.
	Replay int64 `json:"Replay"`
}

// NewPartition returns the state of a partition that has had no record, with its maps made.
func NewPartition() Partition {
	return Partition{Panes: map[int64]Share{}, Retractions: map[int64]Share{}, Passings: map[int64]watermark.Passing{}}
}

// Wait returns how far the watermark stays behind the credible time.
func (p *Partition) Wait(grace time.Duration) time.Duration { return max(grace, p.Disorder.Needed) }

// RaiseWatermark follows the credible time. The watermark never falls, even if the wait grows.
func (p *Partition) RaiseWatermark(grace time.Duration) {
	if credible := p.Tracker.Credible; !credible.IsZero() {
		p.Watermark = Later(p.Watermark, credible.Add(-p.Wait(grace)))
	}
}

// Rewind moves back to a place every mark that is not before it, once the log has been rewritten from there.
func (p *Partition) Rewind(to broker.Place) {
	rewind := func(m Mark) Mark {
		if m.Offset >= to.Offset {
			m.Offset, m.Log = to.Offset, to.Log
		}
		return m
	}
	for _, shares := range []map[int64]Share{p.Panes, p.Retractions} {
		for pane, share := range shares {
			share.Mark = rewind(share.Mark)
			shares[pane] = share
		}
	}
	for _, held := range p.Tracker.Held {
		held.Value.Mark = rewind(held.Value.Mark)
	}
	p.Replay = min(p.Replay, to.Offset)
}

// A Share describes the posts, or the retractions, that one partition has put in a pane.
type Share struct {
	Count int   `json:"Posts"`
	From  int64 `json:"From"` // the first window that any of them joined
	Mark  Mark  `json:"Mark"` // before the first of them
}

// Plus returns the sum of two shares.
func (s Share) Plus(other Share) Share {
	if s.Count == 0 {
		return other
	}
	sum := Share{s.Count + other.Count, min(s.From, other.From), s.Mark}
	if other.Mark.Offset < s.Mark.Offset {
		sum.Mark = other.Mark
	}
	return sum
}

// A Mark is a place from which a partition can be read again with the same decisions.
type Mark struct {
	Offset   int64     `json:"Offset"`
	Log      string    `json:"Log,omitempty"`
	Credible time.Time `json:"Credible"`
}

// A Pending post is one that the tracker has yet to judge. If that takes more than one batch, the
// post waits in its pane, in a chunk of its own, so that it counts even if nothing ever follows it.
type Pending struct {
	From      int64           `json:"From"`               // the first window that it joins
	Unpassed  int64           `json:"Unpassed,omitempty"` // the first that its partition had not passed
	Late      bool            `json:"Late"`               // it joins none
	Mark      Mark            `json:"Mark"`
	Chunk     string          `json:"Chunk,omitempty"`
	Rejection json.RawMessage `json:"Rejection,omitempty"` // made ready along with the chunk
}

// Decode reads a document.
func Decode(data []byte, document any) error {
	if err := json.Unmarshal(data, document); err != nil {
		return fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	return nil
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
