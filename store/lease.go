package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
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

var (
	claimScript   = script("claim")
	renewScript   = script("renew")
	outboxScript  = script("outbox")
	confirmScript = script("confirm")
)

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
	if _, err := s.run(ctx, claimScript, nil, args...); err != nil {
		return nil, err
	}
	return lease, nil
}

// Renew starts the lease's term again.
func (l *Lease) Renew(ctx context.Context) error { return l.extend(ctx, l.term) }

// Release lets another consumer take the lease at once.
func (l *Lease) Release(ctx context.Context) error { return l.extend(ctx, 0) }

func (l *Lease) extend(ctx context.Context, term time.Duration) error {
	_, err := l.store.run(ctx, renewScript, nil, l.token, term.Microseconds())
	return err
}

// Baseline returns the baseline as of the last final window, or nil.
func (l *Lease) Baseline(ctx context.Context) ([]byte, error) {
	return l.get(ctx, "baseline", decompress)
}

// Outbox returns the publication that is waiting to be confirmed, or nil.
func (l *Lease) Outbox(ctx context.Context) ([]byte, error) {
	return l.get(ctx, "outbox", decompressBrief)
}

func (l *Lease) get(ctx context.Context, name string, unpack func(string) ([]byte, error)) ([]byte, error) {
	packed, err := l.store.redis.Client.Get(ctx, l.store.key(name)).Result()
	if errors.Is(err, redis.Nil) {
		return nil, nil
	}
	if err != nil {
		return nil, l.store.redis.Explain(err)
	}
	return unpack(packed)
}

// PutOutbox fixes the next publication before any of it is sent, so that whoever sends it again
// sends the same. It fails with [ErrStale] if there is one already.
func (l *Lease) PutOutbox(ctx context.Context, publication []byte) error {
	_, err := l.store.run(ctx, outboxScript, []string{l.store.key("outbox")}, l.token, compressBrief(publication))
	return err
}

// A Confirmation is what changes once a publication is safe in Kafka.
type Confirmation struct {
	Floor    int64
	Progress []byte
	Baseline []byte  // nil keeps the present one
	Retire   []int64 // panes to delete

	Window  int64
	Summary []byte // replaces the window's among the recent ones; nil removes it
	History int    // how many summaries to keep
}

// Confirm applies all of c or none, empties the outbox and ends the lease.
func (l *Lease) Confirm(ctx context.Context, c Confirmation) error {
	s := l.store
	keys := []string{s.key("outbox"), s.key("baseline"), s.key("recent")}
	for _, pane := range c.Retire {
		keys = append(keys, s.paneKey(l.epoch, pane))
	}
	if c.Baseline != nil {
		c.Baseline = compress(c.Baseline)
	}
	_, err := s.run(ctx, confirmScript, keys, l.token, c.Floor, c.Progress, c.Baseline, c.Window, c.Summary, -c.History-1)
	return err
}

// Recent returns the summaries of the latest windows, oldest first.
func (s *Store) Recent(ctx context.Context) ([]json.RawMessage, error) {
	members, err := s.redis.Client.ZRange(ctx, s.key("recent"), 0, -1).Result()
	summaries := make([]json.RawMessage, len(members))
	for i, member := range members {
		summaries[i] = json.RawMessage(member)
	}
	return summaries, s.redis.Explain(err)
}
