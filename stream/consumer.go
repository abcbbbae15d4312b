package stream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/internal/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// A Consumer is one member of a group.
type Consumer struct {
	Config
	name     string // unique in the group
	settings settings

	store      *store.Store
	writer     *broker.Writer
	watcher    *watcher
	metrics    *metrics
	troubles   *troubles
	rejections *rejectionLog

	muteProblem      atomic.Value // the text of the last error in reading the mute list
	joined, ended    atomic.Bool
	drained, stopped chan struct{}
	drainOnce        sync.Once
}

// New checks a configuration and returns its consumer. It makes no connection.
func New(config Config) (*Consumer, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	state, err := store.New(config.Redis, config.Group)
	if err != nil {
		return nil, fmt.Errorf("--group: %w", err)
	}
	host, _ := os.Hostname() // only a help to whoever reads the status
	c := &Consumer{
		Config: config, settings: config.settings(), store: state, writer: broker.NewWriter(config.Kafka, config.topics()...),
		name:       fmt.Sprintf("%s/%d/%s", host, os.Getpid(), strings.ToLower(store.NewID()[:6])),
		troubles:   newTroubles(config.Log),
		rejections: newRejectionLog(config.Log, config.RejectedTopic),
		drained:    make(chan struct{}), stopped: make(chan struct{}),
	}
	c.writer.OnRetry = func(err error) { c.troubles.report(taskClose, err, time.Now()) }
	c.watcher = newWatcher(c)
	c.metrics = newMetrics(c)
	return c, nil
}

// Run consumes until ctx ends, and then returns nil. It waits for servers that are down, and returns
// an error only for what needs an operator. It may be called once.
func (c *Consumer) Run(ctx context.Context) error {
	defer close(c.stopped)
	defer c.joined.Store(false)
	err := c.retry(ctx, taskStart, "", c.prepare)
	if err == nil {
		tasks, ctx := errgroup.WithContext(ctx)
		tasks.Go(func() error { return c.retry(ctx, taskWatch, "", c.watcher.watch) })
		tasks.Go(func() error {
			return c.retry(ctx, taskClose, "", (&closer{Consumer: c, counter: trend.Counter{Engine: c.Engine}}).closeWindows)
		})
		tasks.Go(func() error { return c.participate(ctx) })
		tasks.Go(func() error { return c.doChores(ctx) })
		err = tasks.Wait()
	}
	c.writer.Close()
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// prepare checks both servers before it waits for either, so that a wrong setting shows at once.
func (c *Consumer) prepare(ctx context.Context, _ func()) error {
	redisErr, kafkaErr := c.Redis.Check(ctx), c.Kafka.Check(ctx)
	switch {
	case redisErr != nil && !access.Permanent(kafkaErr):
		return redisErr
	case kafkaErr != nil:
		return kafkaErr
	}
	return broker.EnsureTopics(ctx, c.Kafka, c.topics()...)
}

func (c *Consumer) doChores(ctx context.Context) error {
	for {
		if err := sleep(ctx, rejectionCheck); err != nil {
			return err
		}
		c.rejections.judge(time.Now())
		c.reloadMute()
	}
}

func (c *Consumer) reloadMute() {
	changed, err := c.Engine.Mute.Reload()
	if problem := fmt.Sprint(err); c.muteProblem.Swap(problem) != problem && err != nil {
		c.Log.Warn("keeping the last mute list", "cause", err)
	}
	if changed {
		c.Log.Info("the mute list has changed")
	}
}

// Drain declares that the input topic will get no more posts. It returns once the running consumer
// has read them all and published every window as final.
func (c *Consumer) Drain(ctx context.Context) error {
	c.ended.Store(true)
	c.watcher.nudge()
	select {
	case <-c.drained:
		return nil
	case <-c.stopped:
		return errors.New("the consumer stopped before the last window")
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Recent returns the summaries of the group's latest windows, whichever consumers published them.
func (c *Consumer) Recent(ctx context.Context) ([]json.RawMessage, error) { return c.store.Recent(ctx) }
