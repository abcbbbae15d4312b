package stream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"hybridseg/internal/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
)

// The tasks of a consumer, as the retries metric names them.
const (
	taskStart  = "start"
	taskGroup  = "group"
	taskRead   = "read"
	taskWatch  = "watch"
	taskClose  = "close"
	taskCommit = "commit"
)

const (
	firstBackoff = 50 * time.Millisecond
	lastBackoff  = 2 * time.Second
	// repeatAfter is how long the log stays silent about a trouble that it has told of.
	repeatAfter = time.Minute
)

// retry runs attempt until it returns nil, ctx ends, or it fails in a way that waiting will not
// cure. An attempt that runs for long calls working each time it gets somewhere.
func (c *Consumer) retry(ctx context.Context, task, instance string, attempt func(ctx context.Context, working func()) error) error {
	name := task + instance
	defer c.troubles.forget(name)
	backoff := firstBackoff
	working := func() {
		backoff = firstBackoff
		c.troubles.clear(name)
	}
	for {
		err := attempt(ctx, working)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			working()
			return nil
		case errors.Is(err, store.ErrUnreadable):
			return fmt.Errorf("%w. Use the release that wrote it, or %s", err, rebuildAdvice)
		case access.Permanent(err), errors.Is(err, ErrSettings):
			return err
		case errors.Is(err, store.ErrStale), broker.IsRebalance(err): // part of ordinary life
		default:
			c.metrics.retries.WithLabelValues(task).Inc()
			c.troubles.report(name, err, time.Now())
		}
		if err := sleep(ctx, backoff); err != nil {
			return err
		}
		backoff = min(2*backoff, lastBackoff)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// troubles knows which tasks are failing. It logs a cause once, however many tasks meet it and
// however often they try.
type troubles struct {
	log     *slog.Logger
	mutex   sync.Mutex
	failing map[string]error     // by task
	told    map[string]time.Time // by cause
	unended bool                 // the log's last word is of a trouble
}

func newTroubles(log *slog.Logger) *troubles {
	return &troubles{log: log, failing: map[string]error{}, told: map[string]time.Time{}}
}

func (t *troubles) report(task string, err error, now time.Time) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.failing[task] = err
	maps.DeleteFunc(t.told, func(_ string, at time.Time) bool { return now.Sub(at) >= repeatAfter })
	if _, told := t.told[err.Error()]; !told {
		t.told[err.Error()], t.unended = now, true
		t.log.Warn("waiting and trying again", "cause", err)
	}
}

// clear notes that a task is working.
func (t *troubles) clear(task string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.failing, task)
	if t.unended && len(t.failing) == 0 {
		t.unended = false
		t.log.Info("working again")
	}
}

// forget notes that a task has ended, which says nothing about its trouble.
func (t *troubles) forget(task string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.failing, task)
}

// current returns the cause of one failing task, or nil.
func (t *troubles) current() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, err := range t.failing {
		return err
	}
	return nil
}
