package state

import (
	"context"
	"sync/atomic"
	"time"
)

const watchInterval = 200 * time.Millisecond

// A Watcher keeps a view of the group's state up to date for a consumer's other tasks.
type Watcher struct {
	idle    time.Duration
	ended   atomic.Bool
	started atomic.Int64 // readings begun
	reading atomic.Pointer[Reading]
	nudges  chan struct{}
}

// A Reading is a view, with a way to wait for the next.
type Reading struct {
	*View      // nil before the first
	At         time.Time
	Superseded chan struct{}
	number     int64
}

// NewWatcher returns a watcher that passes over a partition which has been silent for idle.
func NewWatcher(idle time.Duration) *Watcher {
	w := &Watcher{idle: idle, nudges: make(chan struct{}, 1)}
	w.reading.Store(&Reading{Superseded: make(chan struct{})})
	return w
}

// Latest returns the last reading.
func (w *Watcher) Latest() *Reading { return w.reading.Load() }

// End declares that the input topic will get no more posts.
func (w *Watcher) End() {
	w.ended.Store(true)
	w.nudge()
}

// nudge asks for a reading ahead of the usual time.
func (w *Watcher) nudge() {
	select {
	case w.nudges <- struct{}{}:
	default:
	}
}

// Fresh returns a reading that shows everything that was written before the call.
func (w *Watcher) Fresh(ctx context.Context) (*Reading, error) {
	begun := w.started.Load()
	w.nudge()
	return w.After(ctx, &Reading{number: begun})
}

// After waits for a reading later than the given one.
func (w *Watcher) After(ctx context.Context, earlier *Reading) (*Reading, error) {
	for {
		r := w.Latest()
		if r.number > earlier.number {
			return r, nil
		}
		select {
		case <-r.Superseded:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Watch reads the state until something fails. Its idle timers die with it, since it cannot know
// what the partitions did while Redis was away.
func (w *Watcher) Watch(ctx context.Context, read func(context.Context) (*View, error), working func()) error {
	var timers idleTimers
	for {
		number, ended := w.started.Add(1), w.ended.Load()
		v, err := read(ctx)
		if err != nil {
			return err
		}
		idle := w.idle
		if ended {
			idle = 0
		}
		now := time.Now()
		timers.observe(v, now, idle)
		v.Ended = ended
		close(w.reading.Swap(&Reading{v, now, make(chan struct{}), number}).Superseded)
		working()
		select {
		case <-time.After(min(watchInterval, max(w.idle/4, time.Millisecond))):
		case <-w.nudges:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
