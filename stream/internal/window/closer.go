// Package window closes windows: it decides which one is due, competes with the other consumers for
// the lease on it, has its new posts judged, and computes its records.
package window

import (
	"context"
	"errors"
	"maps"
	"time"

	"hybridseg/store"
	"hybridseg/stream/internal/publish"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

// A Closer publishes the windows that are due, whenever it wins the group's lease.
type Closer struct {
	History    int    // how many windows the timeline keeps, however old
	BeforeEach func() // called before a window is counted
	Finished   func() // called whenever the input has ended and every window is final

	// What the last window has left for the next. None of it is needed for a right result.
	judged      map[string]*trend.Judged // by key
	retractions retractionCache
	context     trend.Context
	memory      *trend.Memory
	stored      store.Packed // the memory, as Redis has it or is about to

	dueStep  string // the step of the group at which a duty was last seen
	dueSince time.Time
}

// standby is how long a consumer leaves a duty to the one whose turn it is.
const standby = 500 * time.Millisecond

// Run does each duty as it arises, until something fails.
func (c *Closer) Run(ctx context.Context, t *task.Task) error {
	v, err := t.Watcher.Fresh(ctx)
	for err == nil {
		maps.DeleteFunc(c.judged, func(_ string, j *trend.Judged) bool { return j.Pane < v.Floor })
		var done bool
		if done, err = c.perform(ctx, t, v.View); err != nil && !errors.Is(err, store.ErrStale) {
			break
		}
		t.Working()
		if done {
			v, err = t.Watcher.Fresh(ctx)
		} else {
			v, err = t.Watcher.After(ctx, v)
		}
	}
	return err
}

// perform does the view's duty, and reports whether it made a publication.
func (c *Closer) perform(ctx context.Context, t *task.Task, v *state.View) (bool, error) {
	d, anothers := dutyIn(v), v.Closer != "" && v.Closer != t.Name
	if anothers && v.Job != nil {
		return false, c.help(ctx, t, v)
	}
	if d.kind == wait || anothers {
		return false, nil
	}
	if c.dueStep != v.Step {
		c.dueStep, c.dueSince = v.Step, time.Now()
	}
	if whose := turn(v); whose != "" && whose != t.Name && time.Since(c.dueSince) < standby {
		return false, nil
	}
	if silent, err := t.ConfirmSilent(ctx, v, d.silent); !silent {
		return false, err
	}
	claim := store.Claim{Open: store.NoWindow, Still: d.silent}
	compute := func(ctx context.Context) (*publish.Publication, error) {
		return c.compute(ctx, t, v.Step, d.window, d.kind == closeFinal)
	}
	switch d.kind {
	case finish:
		c.Finished()
		return false, nil
	case resend:
		compute = nil
	case closeFinal:
		claim.Open = d.window + 1
	}
	err := publish.Publish(ctx, t, v, claim, compute)
	return err == nil, err
}
