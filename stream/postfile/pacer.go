package postfile

import (
	"context"
	"time"

	"hybridseg/stream/post"
)

// longestPacedGap keeps a stray date, or a night without posts, from stalling a replay.
const longestPacedGap = time.Hour

// A Pacer spaces out a replay as the posts' own times do, but for gaps of over an hour.
type Pacer struct {
	Speed float64 // times real time; 0 never waits

	newest time.Time // among the posts so far
	due    time.Time // when that post was due, by the clock
}

// Wait returns when a post is due, or ctx ends. Retractions, and undated and older posts, are due at once.
func (p *Pacer) Wait(ctx context.Context, next post.Post) error {
	t := next.Time
	gap := t.Sub(p.newest)
	switch {
	case p.Speed <= 0 || !movesClock(next):
		return nil
	case gap.Abs() > longestPacedGap:
		p.newest, p.due = t, time.Now()
		return nil
	case gap <= 0:
		return nil
	}
	p.newest, p.due = t, p.due.Add(time.Duration(float64(gap)/p.Speed))
	select {
	case <-time.After(time.Until(p.due)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
