package store

import (
	"context"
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
	Baseline Packed  `json:"Baseline"` // nil keeps the present one
	Retire   []int64 `json:"Retire"`   // panes to delete

	Timeline TimelineChange `json:"Timeline"`
}

// Confirm applies all of c or none, empties the outbox and ends the lease.
func (l *Lease) Confirm(ctx context.Context, c Confirmation) error {
	s := l.store
	keys := append(s.keys(outboxKey, format1OutboxKey, "baseline", timelineKey), s.paneKeys(l.epoch, c.Retire)...)
	args := []any{l.token, c.Floor, c.Progress, []byte(c.Baseline), c.Timeline.Add.Name, c.Timeline.Add.Data}
	for _, name := range c.Timeline.Drop {
		args = append(args, name)
	}
	_, err := s.run(ctx, "confirm", keys, args...)
	return err
}

// Baseline returns the baseline as of the last final window, or nil.
func (s *Store) Baseline(ctx context.Context) (Packed, error) {
	packed, err := s.server.get(ctx, s.key("baseline"))
	if errors.Is(err, ErrStale) {
		return nil, nil
	}
	return Packed(packed), err
}
