package publish

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

const confirmTimeout = 5 * time.Second

// Publish takes the lease on the strength of a view, sends what is in the outbox, and confirms it.
// If the outbox is empty, it is first filled by compute; with none, that fails with [store.ErrStale].
func Publish(ctx context.Context, t *task.Task, v *state.View, claim store.Claim, compute func(context.Context) (*Publication, error)) error {
	claim.Closer, claim.Term = t.Name, t.SessionTimeout
	lease, err := t.Store.Claim(ctx, v.Snapshot, claim)
	if err != nil {
		return err
	}
	began := time.Now()
	return holding(ctx, lease, claim.Term, func(ctx context.Context) error {
		p, err := waiting(ctx, t, lease, v.Format)
		if p == nil && err == nil {
			p, err = fill(ctx, lease, compute)
		}
		if err != nil {
			return err
		}
		if err := p.send(ctx, t, lease); err != nil {
			return err
		}
		// Once the records are out, a shutdown should not leave the window open.
		confirming, cancel := context.WithTimeout(context.WithoutCancel(ctx), confirmTimeout)
		defer cancel()
		if err := lease.Confirm(confirming, p.Confirmation); err != nil {
			return err
		}
		p.count(t.Metrics, time.Since(began))
		return nil
	})
}

// holding renews a lease while work runs, and stops the work if the lease is lost.
func holding(ctx context.Context, lease *store.Lease, term time.Duration, work func(context.Context) error) error {
	held, lose := context.WithCancelCause(ctx)
	renewed := make(chan struct{})
	go func() {
		defer close(renewed)
		for task.Sleep(held, term/4) == nil {
			if err := lease.Renew(held); errors.Is(err, store.ErrStale) {
				lose(err)
			}
		}
	}()
	err := work(held)
	if err != nil && held.Err() != nil {
		err = context.Cause(held)
	}
	lose(nil)
	<-renewed
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), task.ReleaseTimeout)
		defer cancel()
		_ = lease.Release(ctx, task.Trouble(err)) // failing that, it runs out
	}
	return err
}

// waiting returns the publication in the outbox, or nil.
func waiting(ctx context.Context, t *task.Task, lease *store.Lease, format int) (*Publication, error) {
	if format == 1 {
		return waitingInFormat1(ctx, t, lease)
	}
	outbox, err := lease.Outbox(ctx)
	if outbox == nil || err != nil {
		return nil, err
	}
	p := &Publication{parts: outbox.Parts}
	return p, state.Decode(outbox.Head, p)
}

func fill(ctx context.Context, lease *store.Lease, compute func(context.Context) (*Publication, error)) (*Publication, error) {
	if compute == nil {
		return nil, store.ErrStale
	}
	p, err := compute(ctx)
	if err != nil {
		return nil, err
	}
	head, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	return p, lease.PutOutbox(ctx, store.Outbox{Head: head, Parts: p.parts})
}

// send notes each part in Redis as Kafka takes it, so that a stall repeats no earlier one, and a
// closer that has lost its lease sends no further one.
func (p *Publication) send(ctx context.Context, t *task.Task, lease *store.Lease) error {
	headers := []kafka.Header{
		{Key: "schema-version", Value: []byte(trend.SchemaVersion)},
		{Key: "revision", Value: strconv.AppendInt(nil, p.Revision, 10)},
	}
	for number, part := range p.parts {
		if part == nil {
			continue
		}
		records, err := messages(part, t.Topics, headers)
		if err == nil {
			err = t.Send(ctx, records)
		}
		if errors.Is(err, broker.ErrTooLarge) {
			return computeAgain(ctx, t, lease, records[0].Topic, err)
		}
		if err != nil {
			return err
		}
		if err := lease.Sent(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

// computeAgain drops a publication that was cut to a higher limit than its topic has now, unless no
// cut would help.
func computeAgain(ctx context.Context, t *task.Task, lease *store.Lease, topic string, refusal error) error {
	if _, err := t.Limit(ctx, topic); err != nil {
		return err
	}
	return errors.Join(refusal, lease.DropOutbox(ctx))
}

// count records a publication that has been confirmed.
func (p *Publication) count(m *task.Metrics, took time.Duration) {
	m.Counted.Add(float64(p.Outcome.Counted))
	m.Duplicate.Add(float64(p.Outcome.Duplicate))
	if p.Unchanged {
		return
	}
	final := strconv.FormatBool(p.Final)
	m.Windows.WithLabelValues(final).Inc()
	m.Entities.WithLabelValues(final).Add(float64(p.Entities))
	m.MentionsDropped.Add(float64(p.DroppedMentions))
	m.CloseSeconds.Observe(took.Seconds())
	if p.Final {
		m.WindowPosts.Observe(float64(p.Posts))
		m.Rounds.Observe(float64(p.Rounds))
		for status, stories := range p.Stories {
			m.Stories.WithLabelValues(status).Add(float64(stories))
		}
	}
}
