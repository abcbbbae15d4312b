package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// A Lease is the right to make the group's next publication. It outlives its time until another
// consumer takes it; from then on its methods fail with [ErrStale].
type Lease struct {
	store *Store
	epoch string
	token string
	term  time.Duration
}

// A Claim asks for the lease on the strength of a snapshot.
type Claim struct {
	Closer string // a consumer may take over its own lease at once
	Term   time.Duration
	Open   int64 // no post may join a window before this one from now on; NoWindow seals none
	Still  []int // partitions that were passed over, and must have had no post since the snapshot
}

// Claim takes the lease, and seals windows in the same instant. It fails with [ErrStale] if another
// consumer has the lease, or if there has been a publication or a rollback since the snapshot.
func (s *Store) Claim(ctx context.Context, seen *Snapshot, claim Claim) (*Lease, error) {
	lease := &Lease{s, seen.Epoch, NewID(), claim.Term}
	args := []any{seen.Step, seen.Open, claim.Closer, lease.token, claim.Term.Microseconds(), claim.Open}
	still := map[int]bool{}
	for _, id := range claim.Still {
		still[id] = true
	}
	for id, p := range seen.Partitions {
		args = append(args, id, p.Posts, still[id])
	}
	if _, err := s.run(ctx, "claim", nil, args...); err != nil {
		return nil, err
	}
	return lease, nil
}

// Renew starts the lease's term again.
func (l *Lease) Renew(ctx context.Context) error {
	_, err := l.store.run(ctx, "renew", nil, l.token, l.term.Microseconds())
	return err
}

// Release ends the lease with no publication, and leaves the reason for whoever reads the state.
func (l *Lease) Release(ctx context.Context, trouble string) error {
	_, err := l.store.run(ctx, "release", nil, l.token, trouble)
	return err
}

// A Confirmation is what changes once a publication is safe in Kafka.
type Confirmation struct {
	Floor    int64   `json:"Floor"`
	Progress []byte  `json:"Progress"`
	Baseline []byte  `json:"Baseline"` // nil keeps the present one
	Retire   []int64 `json:"Retire"`   // panes to delete

	Window  int64  `json:"Window"`
	Summary []byte `json:"Summary"` // replaces the window's among the recent ones; nil removes it
	History int    `json:"History"` // how many summaries to keep
	Horizon int64  `json:"Horizon"` // unless zero, summaries from this window on are removed
}

// Confirm applies all of c or none, empties the outbox and ends the lease.
func (l *Lease) Confirm(ctx context.Context, c Confirmation) error {
	s := l.store
	keys := append(s.keys(outboxKey, format1OutboxKey, "baseline", "recent"), s.paneKeys(l.epoch, c.Retire)...)
	if c.Baseline != nil {
		c.Baseline = compress(c.Baseline)
	}
	_, err := s.run(ctx, "confirm", keys, l.token, c.Floor, c.Progress, c.Baseline, c.Window, c.Summary, -c.History-1, c.Horizon)
	return err
}

// Baseline returns the baseline as of the last final window, or nil.
func (s *Store) Baseline(ctx context.Context) ([]byte, error) {
	packed, err := s.server.get(ctx, s.key("baseline"))
	if errors.Is(err, ErrStale) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return decompress(packed)
}

// Recent returns the summaries of the latest windows, oldest first.
func (s *Store) Recent(ctx context.Context) ([]json.RawMessage, error) {
	members, err := s.server.members(ctx, s.key("recent"))
	summaries := make([]json.RawMessage, len(members))
	for i, member := range members {
		summaries[i] = json.RawMessage(member)
	}
	return summaries, err
}
