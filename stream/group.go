package stream

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"
	"golang.org/x/sync/errgroup"

	"hybridseg/internal/access"
	"hybridseg/stream/broker"
)

// leaveTimeout bounds a shutdown's wait for kafka-go, which cannot be interrupted while it joins.
const leaveTimeout = 5 * time.Second

// participate reads whichever partitions the group assigns to this consumer.
func (c *Consumer) participate(ctx context.Context) error {
	// A consumer with the wrong settings must not disturb the group, so the state is checked first.
	if _, err := c.watcher.after(ctx, 0); err != nil {
		return err
	}
	group, err := kafka.NewConsumerGroup(kafka.ConsumerGroupConfig{
		ID: c.Group, Brokers: c.Kafka.Brokers, Dialer: c.Kafka.Dialer, Topics: []string{c.InputTopic},
		SessionTimeout:    c.SessionTimeout,
		HeartbeatInterval: min(time.Second, c.SessionTimeout/5),
		JoinGroupBackoff:  500 * time.Millisecond,
	})
	if err != nil {
		return err
	}
	defer leave(group)
	return c.retry(ctx, taskGroup, "", func(ctx context.Context, working func()) error {
		for {
			partitions, err := broker.Partitions(ctx, c.Kafka, c.InputTopic)
			if err != nil {
				return err
			}
			generation, err := group.Next(ctx)
			switch {
			case errors.Is(err, kafka.InvalidSessionTimeout):
				return &access.Problem{Server: "Kafka", Permanent: true, Cause: "--session-timeout is outside the broker's " +
					"group.min.session.timeout.ms and group.max.session.timeout.ms"}
			case isRebalance(err):
				continue
			case err != nil:
				return c.Kafka.Explain(err)
			}
			working()
			if err := c.serve(ctx, generation, partitions); err != nil {
				return err
			}
		}
	})
}

func leave(group *kafka.ConsumerGroup) {
	left := make(chan struct{})
	go func() {
		_ = group.Close() // it never fails
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(leaveTimeout):
	}
}

// isRebalance reports whether an error says no more than that the group's members are changing.
func isRebalance(err error) bool {
	return errors.Is(err, kafka.RebalanceInProgress) || errors.Is(err, kafka.IllegalGeneration) || errors.Is(err, kafka.UnknownMemberId)
}

var errRejoin = errors.New("the topic has partitions that nobody reads")

// serve works for one generation of the group. partitions is how many the topic had before it began.
func (c *Consumer) serve(ctx context.Context, generation *kafka.Generation, partitions int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	served := make(chan struct{})
	defer close(served)
	generation.Start(func(current context.Context) {
		select {
		case <-current.Done():
			cancel()
			<-served // the group waits until the readers have let go
		case <-served:
		}
	})

	tasks, ctx := errgroup.WithContext(ctx)
	var ids []int
	for _, assignment := range generation.Assignments[c.InputTopic] {
		ids = append(ids, assignment.ID)
		tasks.Go(func() error {
			return c.retry(ctx, taskRead, strconv.Itoa(assignment.ID), func(ctx context.Context, working func()) error {
				return c.readPartition(ctx, assignment.ID, working)
			})
		})
		if assignment.ID == 0 {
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
