package stream

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/stream/broker"
)

// participate reads whichever partitions the group assigns to this consumer.
func (c *Consumer) participate(ctx context.Context) error {
	// A consumer with the wrong settings must not disturb the group, so the state is checked first.
	if _, err := c.watcher.after(ctx, 0); err != nil {
		return err
	}
	group, err := broker.Join(c.Kafka, c.Group, c.InputTopic, c.SessionTimeout)
	if err != nil {
		return err
	}
	defer group.Leave()
	return c.retry(ctx, taskGroup, "", func(ctx context.Context, working func()) error {
		for {
			partitions, err := broker.Partitions(ctx, c.Kafka, c.InputTopic)
			if err != nil {
				return err
			}
			generation, err := group.Next(ctx)
			if err != nil {
				return err
			}
			working()
			if err := generation.Run(ctx, func(ctx context.Context) error { return c.serve(ctx, generation, partitions) }); err != nil {
				return err
			}
		}
	})
}

var errRejoin = errors.New("the topic has partitions that nobody reads")

// serve works for one generation of the group. partitions is how many the topic had before it began.
func (c *Consumer) serve(ctx context.Context, generation *broker.Generation, partitions int) error {
	tasks, ctx := errgroup.WithContext(ctx)
	ids := generation.Partitions
	for _, id := range ids {
		tasks.Go(func() error {
			return c.retry(ctx, taskRead, strconv.Itoa(id), func(ctx context.Context, working func()) error {
				return c.readPartition(ctx, id, working)
			})
		})
		if id == 0 {
			tasks.Go(func() error {
				return c.retry(ctx, taskCommit, "", func(ctx context.Context, working func()) error {
					return c.keepCommitting(ctx, generation, working)
				})
			})
		}
	}
	tasks.Go(func() error { return c.watchPartitions(ctx, partitions) })

	c.Log.Info("reading", "topic", c.InputTopic, "partitions", ids, "group", c.Group)
	c.metrics.rebalances.Inc()
	c.metrics.assigned.Set(float64(len(ids)))
	defer c.metrics.assigned.Set(0)
	c.joined.Store(true)
	if err := tasks.Wait(); !errors.Is(err, errRejoin) && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// watchPartitions returns errRejoin once the topic has grown. kafka-go's own watch misses a
// partition that is added during a rebalance, and rejoins without pause if the topic is deleted.
func (c *Consumer) watchPartitions(ctx context.Context, known int) error {
	agreed := time.Now() // when Kafka and Redis last had the same partitions
	for {
		if err := sleep(ctx, 500*time.Millisecond); err != nil {
			return err
		}
		count, err := broker.Partitions(ctx, c.Kafka, c.InputTopic)
		latest := c.watcher.latest()
		switch {
		case count > known:
			return errRejoin
		case err != nil || count == len(latest.Partitions) || time.Since(latest.at) > c.SessionTimeout:
			agreed = time.Now()
		case time.Since(agreed) < 2*c.SessionTimeout:
		case count > len(latest.Partitions):
			return errRejoin
		default:
			if count, err := broker.PartitionsNow(ctx, c.Kafka, c.InputTopic); err == nil && count < len(latest.Partitions) {
				return fmt.Errorf("%w: topic %s had %d partitions and now has %d, so it has been made anew. Run 'hybridseg reset'",
					ErrSettings, c.InputTopic, len(latest.Partitions), count)
			}
		}
	}
}
