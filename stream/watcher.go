package stream

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"hybridseg/store"
)

const watchInterval = 200 * time.Millisecond

// A watcher keeps a view of the group's state up to date for the consumer's other tasks.
type watcher struct {
	*Consumer
	started atomic.Int64 // readings begun
	reading atomic.Pointer[reading]
	nudges  chan struct{}
}

// A reading is a view, with a way to wait for the next.
type reading struct {
	*view      // nil before the first
	number     int64
	at         time.Time
	superseded chan struct{}
}

func newWatcher(c *Consumer) *watcher {
	w := &watcher{Consumer: c, nudges: make(chan struct{}, 1)}
	w.reading.Store(&reading{superseded: make(chan struct{})})
	return w
}

func (w *watcher) latest() *reading { return w.reading.Load() }

// nudge asks for a reading ahead of the usual time.
func (w *watcher) nudge() {
	select {
	case w.nudges <- struct{}{}:
	default:
	}
}

// fresh returns a reading that shows everything that was written before the call.
func (w *watcher) fresh(ctx context.Context) (*reading, error) {
	begun := w.started.Load()
	w.nudge()
	return w.after(ctx, begun)
}

// after waits for a reading later than the one with the given number.
func (w *watcher) after(ctx context.Context, number int64) (*reading, error) {
	for {
		r := w.latest()
		if r.number > number {
			return r, nil
		}
		select {
		case <-r.superseded:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// watch reads the state until something fails. Its idle timers die with it, since it cannot know
// what the partitions did while Redis was away.
func (w *watcher) watch(ctx context.Context, working func()) error {
	if err := w.Redis.Check(ctx); err != nil {
		return err
	}
	var timers idleTimers
	for {
		number, ended := w.started.Add(1), w.ended.Load()
		v, err := w.read(ctx)
		if err != nil {
			return err
		}
		idle := w.Idle
		if ended {
			idle = 0
		}
		now := time.Now()
		timers.observe(v, now, idle)
		v.ended = ended
		close(w.reading.Swap(&reading{v, number, now, make(chan struct{})}).superseded)
		working()
		select {
		case <-time.After(min(watchInterval, max(w.Idle/4, time.Millisecond))):
		case <-w.nudges:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (w *watcher) read(ctx context.Context) (*view, error) {
	snapshot, err := w.store.Read(ctx)
	for errors.Is(err, store.ErrEmpty) {
		if err = w.createState(ctx); err == nil || errors.Is(err, store.ErrStale) {
			snapshot, err = w.store.Read(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	v, err := newView(snapshot)
	if err != nil {
		return nil, err
	}
	return v, w.settings.check(v.settings)
}
