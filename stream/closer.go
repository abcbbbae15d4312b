package stream

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/trend"
)

// A closer publishes the windows that are due, whenever it wins the group's lease.
type closer struct {
	*Consumer
	cache   paneCache
	counter trend.Counter

	dueStep  string // the step of the group at which a duty was last seen
	dueSince time.Time
}

// standby is how long a consumer leaves a duty to the one whose turn it is.
const standby = 500 * time.Millisecond

// closeWindows does each duty as it arises, until something fails.
func (c *closer) closeWindows(ctx context.Context, working func()) error {
	v, err := c.watcher.fresh(ctx)
	for err == nil {
		c.cache.dropBefore(v.Floor)
		c.counter.Forget(v.Floor)
		var done bool
		if done, err = c.perform(ctx, v.view); err != nil && !errors.Is(err, store.ErrStale) {
			break
		}
		working()
		if done {
			v, err = c.watcher.fresh(ctx)
		} else {
			v, err = c.watcher.after(ctx, v.number)
		}
	}
	return err
}

// perform does the view's duty, and reports whether it made a publication.
func (c *closer) perform(ctx context.Context, v *view) (bool, error) {
	d := v.duty()
	if d.kind == wait || v.Closer != "" && v.Closer != c.name {
		return false, nil
	}
	if c.dueStep != v.Step {
		c.dueStep, c.dueSince = v.Step, time.Now()
	}
	if turn := v.turn(); turn != "" && turn != c.name && time.Since(c.dueSince) < standby {
		return false, nil
	}
	if silent, err := c.confirmSilent(ctx, v, d.silent); !silent {
		return false, err
	}
	if d.kind == finish {
		c.drainOnce.Do(func() { close(c.drained) })
		return false, nil
	}
	claim := store.Claim{Closer: c.name, Term: c.SessionTimeout, Open: store.NoWindow, Still: d.silent}
	if d.kind == closeFinal {
		claim.Open = d.window + 1
	}
	lease, err := c.store.Claim(ctx, v.Snapshot, claim)
	if err != nil {
		return false, err
	}
	err = c.holding(ctx, lease, func(ctx context.Context) error { return c.publish(ctx, lease, v, d) })
	return err == nil, err
}

// holding renews a lease while work runs, and stops the work if the lease is lost.
func (c *closer) holding(ctx context.Context, lease *store.Lease, work func(context.Context) error) error {
	held, lose := context.WithCancelCause(ctx)
	renewed := make(chan struct{})
	go func() {
		defer close(renewed)
		for sleep(held, c.SessionTimeout/4) == nil {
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
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
		defer cancel()
		_ = lease.Release(ctx) // failing that, it runs out
	}
	return err
}

// publish sends what is in the outbox, after filling it if it is empty, and confirms it.
func (c *closer) publish(ctx context.Context, lease *store.Lease, v *view, d duty) error {
	began := time.Now()
	p, err := c.outbox(ctx, lease, v, d)
	if err != nil {
		return err
	}
	if err := c.deliver(ctx, p); err != nil {
		return err
	}
	// Once the records are out, a shutdown should not cause them to be sent again.
	confirming, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
	defer cancel()
	if err := lease.Confirm(confirming, p.Confirmation); err != nil {
		return err
	}
	c.metrics.published(p, time.Since(began))
	return nil
}

func (c *closer) outbox(ctx context.Context, lease *store.Lease, v *view, d duty) (*publication, error) {
	waiting, err := lease.Outbox(ctx)
	switch {
	case err != nil:
		return nil, err
	case waiting != nil:
		return decodePublication(waiting)
	case d.kind == resend:
		return nil, store.ErrStale
	}
	p, err := c.compute(ctx, lease, v, d.window, d.kind == closeFinal)
	if err != nil {
		return nil, err
	}
	encoded, err := p.encode()
	if err != nil {
		return nil, err
	}
	return p, lease.PutOutbox(ctx, encoded)
}

// deliver sends the summary last, so that whoever sees it can find the rest.
func (c *closer) deliver(ctx context.Context, p *publication) error {
	if p.Unchanged {
		return nil
	}
	headers := []kafka.Header{
		{Key: "schema-version", Value: []byte(trend.SchemaVersion)},
		{Key: "revision", Value: strconv.AppendInt(nil, p.Revision, 10)},
	}
	if err := c.sendAll(ctx, c.OutputTopic, p.Entities, headers); err != nil {
		return err
	}
	if c.MentionsTopic != "" {
		if err := c.sendAll(ctx, c.MentionsTopic, p.Mentions, headers); err != nil {
			return err
		}
	}
	// One key keeps the summaries in order even if someone has given their topic more partitions.
	return c.send(ctx, []kafka.Message{{Topic: c.WindowsTopic, Key: []byte(c.Group), Value: p.Summary, Headers: headers}})
}

// sendAll sends some records at a time, since the writer makes several copies of what it is given.
func (c *closer) sendAll(ctx context.Context, topic string, all records, headers []kafka.Header) error {
	const together, leastBytes = 10_000, 200
	messages := make([]kafka.Message, 0, min(together, len(all)/leastBytes))
	for key, value := range all.all() {
		if messages = append(messages, kafka.Message{Topic: topic, Key: key, Value: value, Headers: headers}); len(messages) == together {
			if err := c.send(ctx, messages); err != nil {
				return err
			}
			messages = messages[:0]
		}
	}
	return c.send(ctx, messages)
}

func (c *Consumer) send(ctx context.Context, messages []kafka.Message) error {
	return c.writer.Write(ctx, messages)
}
