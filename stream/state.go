package stream

import (
	"encoding/json"
	"fmt"
	"time"

	"hybridseg/store"
	"hybridseg/stream/post"
	"hybridseg/stream/watermark"
)

// The documents in this file are kept in Redis as JSON. A change that an older release would
// misread needs a new store.Format.

// A partitionState is all that a partition's next owner needs in order to decide as this one would.
type partitionState struct {
	Owner string        // empty between owners
	Term  time.Duration // how long the owner may go without writing before it counts as none
	Lag   int64         // offsets left to read

	Tracker   watermark.Tracker[*pending]
	Watermark time.Time // zero until the tracker has a credible time
	Panes     map[int64]paneShare

	// Replay is the offset that had been reached before Redis lost its data. Records before it have
	// been dealt with once, so those that now seem late are not rejected.
	Replay int64
}

// raiseWatermark follows the credible time. The watermark never falls, even if the grace grows.
func (s *partitionState) raiseWatermark(grace time.Duration) {
	if credible := s.Tracker.Credible; !credible.IsZero() && credible.Add(-grace).After(s.Watermark) {
		s.Watermark = credible.Add(-grace)
	}
}

// A paneShare describes the posts that one partition has put in a pane.
type paneShare struct {
	Posts int
	From  int64 // the first window that any of them joined
	Mark  mark  // before the first of them
}

// A mark is a place from which a partition can be read again with the same decisions.
type mark struct {
	Offset   int64
	Credible time.Time
}

// A pending post is one that the tracker has yet to judge. If that takes more than one batch, the
// post waits in its pane, in a chunk of its own, so that it counts even if nothing ever follows it.
type pending struct {
	From      int64 // the first window that it joins
	Late      bool  // it joins none
	Mark      mark
	Chunk     string    `json:",omitempty"`
	Rejection rejection `json:",omitzero"` // made ready along with the chunk

	post   post.Post
	origin *origin
}

// progress is what the group's publications so far mean for the next.
type progress struct {
	Revision  int64
	Published time.Time
	// Trailing says that the last final window had posts, so the next is published even if it has none.
	Trailing    bool
	Provisional map[int64]provisional `json:",omitempty"`
}

// A provisional is the last publication of a window that is still open.
type provisional struct {
	Stored  int // what view.panesOf said of the window
	Digest  string
	Outcome outcome // already added to the counters
}

// An outcome divides the posts for which a window is the first.
type outcome struct{ Counted, Duplicate int }

func decodeDocument(data []byte, document any) error {
	if err := json.Unmarshal(data, document); err != nil {
		return fmt.Errorf("%w: %w", store.ErrUnreadable, err)
	}
	return nil
}
