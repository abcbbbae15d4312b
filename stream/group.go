package stream

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/stream/broker"
	"hybridseg/stream/internal/erase"
	"hybridseg/stream/internal/resume"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

// participate reads whichever partitions the group assigns to this consumer.
func (c *Consumer) participate(ctx context.Context) error {
	// A consumer with the wrong settings must not disturb the group, so the state is checked first.
	if _, err := c.env.Watcher.Fresh(ctx); err != nil {
		return err
	}
	member, err := broker.Join(c.Kafka, c.Group, c.InputTopic, c.SessionTimeout)
	if err != nil {
		return err
	}
	defer member.Leave()
	return c.env.Retry(ctx, task.Group, "", func(ctx context.Context, t *task.Task) error {
		for {
			if err := c.ensureInput(ctx); err != nil {
				return err
			}
			partitions, err := broker.Partitions(ctx, c.Kafka, c.InputTopic)
			if err != nil {
				return err
			}
			generation, err := member.Next(ctx)
			if err != nil {
				return err
			}
			t.Working()
			if err := generation.Run(ctx, func(ctx context.Context) error { return c.serve(ctx, generation, partitions) }); err != nil {
				return err
			}
		}
	})
}

var errRejoin = errors.New("the topic is not as it was when the generation began")

// serve works for one generation of the group. partitions is how many the topic had before it began.
func (c *Consumer) serve(ctx context.Context, generation *broker.Generation, partitions int) error {
	tasks, ctx := errgroup.WithContext(ctx)
	keep := func(kind, instance string, attempt func(context.Context, *task.Task) error) {
		tasks.Go(func() error { return c.env.Retry(ctx, kind, instance, attempt) })
	}
	for _, id := range generation.Partitions {
		keep(task.Read, strconv.Itoa(id), func(ctx context.Context, t *task.Task) error { return c.rules.Read(ctx, t, id) })
		if id != 0 { // whose owner does what the group needs done once
			continue
		}
		keep(task.Commit, "", func(ctx context.Context, t *task.Task) error { return resume.KeepCommitting(ctx, t, generation) })
		if c.MentionsTopic != "" {
			tasks.Go(func() error { return erase.Run(ctx, c.env) })
		}
	}
	tasks.Go(func() error { return c.watchPartitions(ctx, partitions) })

	c.Log.Info("reading", "topic", c.InputTopic, "partitions", generation.Partitions, "group", c.Group)
	metrics := c.env.Metrics
	metrics.Rebalances.Inc()
	metrics.Assigned.Set(float64(len(generation.Partitions)))
	defer metrics.Assigned.Set(0)
	c.joined.Store(true)
	if err := tasks.Wait(); !errors.Is(err, errRejoin) && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// watchPartitions returns errRejoin once the topic has grown, or has been gone for longer than an
// operator who means to make it again would take.
func (c *Consumer) watchPartitions(ctx context.Context, known int) error {
	agreed := time.Now() // when Kafka and Redis last had the same partitions
	for {
		if err := task.Sleep(ctx, 500*time.Millisecond); err != nil {
			return err
		}
		count, err := broker.Partitions(ctx, c.Kafka, c.InputTopic)
		latest := c.env.Watcher.Latest()
		stored := len(latest.Snapshot.Partitions)
		switch missing := broker.IsMissing(err); {
		case count > known:
			return errRejoin
		case err != nil && !missing || count == stored || time.Since(latest.At) > c.SessionTimeout:
			agreed = time.Now()
		case time.Since(agreed) < 2*c.SessionTimeout:
		case missing || count > stored:
			return errRejoin
		default:
			if count, err := broker.PartitionsNow(ctx, c.Kafka, c.InputTopic); err == nil && count < stored {
				return fmt.Errorf("%w: topic %s had %d partitions and now has %d, so it has been made anew. Give it %[3]d again, or run 'hybridseg reset'",
					state.ErrSettings, c.InputTopic, stored, count)
			}
		}
	}
}
