package task

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hybridseg/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
)

// The kinds of task, as the retries metric names them.
const (
	Start  = "start"
	Group  = "group"
	Read   = "read"
	Watch  = "watch"
	Close  = "close"
	Commit = "commit"
	Erase  = "erase"
)

const (
	firstBackoff = 50 * time.Millisecond
	// LastBackoff is the longest wait between attempts.
	LastBackoff = 2 * time.Second
)

// ErrSuperseded means that a consumer with other settings has taken the group over.
var ErrSuperseded = errors.New("the group has other settings now")

// A Task is one of a consumer's jobs, as its attempts see it.
type Task struct {
	*Env
	kind, name string
	writer     *broker.Writer
	backoff    time.Duration
}

// Retry runs attempt until it returns nil, ctx ends, or it fails in a way that waiting will not cure.
func (e *Env) Retry(ctx context.Context, kind, instance string, attempt func(context.Context, *Task) error) error {
	t := &Task{Env: e, kind: kind, name: kind + instance, backoff: firstBackoff}
	t.writer = broker.NewWriter(e.Kafka, e.Topics.Written()...)
	t.writer.OnRetry = t.report
	defer t.writer.Close()
	defer e.Troubles.forget(t.name)
	for {
		err := attempt(ctx, t)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			t.Working()
			return nil
		case errors.Is(err, store.ErrUnreadable):
			return fmt.Errorf("%w. Use the release that wrote it, or %s", err, state.RebuildAdvice)
		case access.Permanent(err), errors.Is(err, state.ErrSettings), errors.Is(err, ErrSuperseded):
			return err
		case Trouble(err) != "":
			t.report(err)
		}
		if err := Sleep(ctx, t.backoff); err != nil {
			return err
		}
		t.backoff = min(2*t.backoff, LastBackoff)
	}
}

// Trouble returns the words of an error, unless it is part of a group's ordinary life.
func Trouble(err error) string {
	if err == nil || errors.Is(err, store.ErrStale) || errors.Is(err, context.Canceled) || broker.IsRebalance(err) {
		return ""
	}
	return err.Error()
}

// Working notes that an attempt which runs for long has got somewhere.
func (t *Task) Working() {
	t.backoff = firstBackoff
	t.Troubles.clear(t.name)
}

func (t *Task) report(err error) {
	t.Metrics.retries.WithLabelValues(t.kind).Inc()
	t.Troubles.report(t.name, err, time.Now())
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}
