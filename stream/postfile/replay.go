package postfile

import (
	"context"
	"time"
)

// longestPacedGap keeps a stray date, or a night without posts, from stalling a replay.
const longestPacedGap = time.Hour

// A Pacer spaces out a replay as the posts' own times do, but for gaps of over an hour.
type Pacer struct {
	Speed float64 // times real time; 0 never waits

	newest time.Time // among the posts so far
	due    time.Time // when that post was due, by the clock
}

// Wait returns when a post with time t is due, or ctx ends. Undated and older posts are due at once.
func (p *Pacer) Wait(ctx context.Context, t time.Time) error {
	gap := t.Sub(p.newest)
	switch {
	case p.Speed <= 0 || t.IsZero():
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

// A Direction notices a stream that runs newest first. Jitter, a few stragglers, and a replay
// that starts over do not set it off.
type Direction struct {
	previous time.Time
	from     time.Time // where the present descent began
	descent  int       // up one for a step back in time, down two for a step forward
	advanced bool
}

// Backwards takes the next post's time, and reports whether times have mostly been running backwards.
func (d *Direction) Backwards(t time.Time) bool {
	const steps = 20
	if t.IsZero() {
		return false
	}
	if t.Before(d.previous) {
		d.descent++
	} else if t.After(d.previous) && !d.previous.IsZero() {
		d.descent, d.advanced = max(0, d.descent-2), true
	}
	if d.previous = t; d.descent == 0 {
		d.from = t
	}
	return d.descent >= steps && d.fellFar()
}

// OnlyBackwards judges a stream that has ended, and may have been too short for Backwards to be sure.
func (d *Direction) OnlyBackwards() bool { return d.descent > 1 && !d.advanced && d.fellFar() }

// fellFar reports whether the descent is more than the default grace absorbs.
func (d *Direction) fellFar() bool { return d.from.Sub(d.previous) > 15*time.Second }
