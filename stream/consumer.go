package stream

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"hybridseg/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/ingest"
	"hybridseg/stream/internal/resume"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/internal/window"
)

// A Consumer is one member of a group.
type Consumer struct {
	Config
	env      *task.Env
	rules    ingest.Rules
	builder  *resume.Builder
	registry *prometheus.Registry
	readers  readers

	muteProblem        atomic.Value // the text of the last error in reading the mute list
	joined, standingBy atomic.Bool
	drained, stopped   chan struct{}
}

// New checks a configuration and returns its consumer. It makes no connection.
func New(config Config) (*Consumer, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	stored, err := store.New(config.Redis, config.Group)
	if err != nil {
		return nil, fmt.Errorf("--group: %w", err)
	}
	host, _ := os.Hostname() // only a help to whoever reads the status
	c := &Consumer{Config: config, drained: make(chan struct{}), stopped: make(chan struct{})}
	c.registry = newRegistry(c)
	c.builder = &resume.Builder{Settings: c.settings(), Grace: c.Grace, Begin: c.begin}
	c.env = &task.Env{
		Name:    fmt.Sprintf("%s/%d/%s", host, os.Getpid(), strings.ToLower(store.NewID()[:6])),
		Version: c.builder.Settings.Version(), Group: c.Group, Topics: c.topics(), SessionTimeout: c.SessionTimeout,
		Engine: c.Engine, Kafka: c.Kafka, Store: stored, Watcher: state.NewWatcher(c.Idle),
		Log: c.Log, Metrics: task.NewMetrics(c.registry, ingest.Reasons()), Troubles: task.NewTroubles(c.Log),
	}
	c.rules = ingest.Rules{Decoder: c.Decoder, Grace: c.Grace, MaxGrace: c.MaxGrace, Report: ingest.NewReport(c.env)}
	return c, nil
}

// Run consumes until ctx ends, and then returns nil. It waits for servers that are down, and stands by
// while newer settings have the group. It returns an error only for what needs an operator. It may be
// called once.
func (c *Consumer) Run(ctx context.Context) error {
	defer close(c.stopped)
	closer := &window.Closer{History: c.History, BeforeEach: c.reloadMute, Finished: sync.OnceFunc(func() { close(c.drained) })}
	err := task.ErrSuperseded
	for errors.Is(err, task.ErrSuperseded) {
		if err = c.env.Retry(ctx, task.Start, "", c.prepare); err == nil {
			err = c.work(ctx, closer)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// prepare checks both servers before it waits for either, so that a wrong setting shows at once.
func (c *Consumer) prepare(ctx context.Context, t *task.Task) error {
	redisErr, kafkaErr := c.Redis.Check(ctx), c.Kafka.Check(ctx)
	switch {
	case redisErr != nil && !access.Permanent(kafkaErr):
		return redisErr
	case kafkaErr != nil:
		return kafkaErr
	}
	if err := c.ensureInput(ctx); err != nil {
		return err
	}
	if err := broker.EnsureTopics(ctx, c.Kafka, t.Topics.Written()...); err != nil {
		return err
	}
	defer c.standingBy.Store(false)
	return c.builder.Await(ctx, t, func() {
		if !c.standingBy.Swap(true) {
			c.Log.Warn("standing by: the group has moved on to another release, model or --lang, and comes back to this one only if no consumer of that one is left")
		}
	})
}

// ensureInput creates the input topic if it is missing, with as many partitions as the group has read.
func (c *Consumer) ensureInput(ctx context.Context) error {
	input := broker.InputTopic(c.InputTopic)
	if snapshot, err := c.env.Store.Read(ctx); err == nil {
		input.Partitions = len(snapshot.Partitions)
	}
	return broker.EnsureTopics(ctx, c.Kafka, input)
}

// work runs the consumer's tasks for as long as the group has its settings.
func (c *Consumer) work(ctx context.Context, closer *window.Closer) error {
	defer c.joined.Store(false)
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error { return c.env.Retry(ctx, task.Watch, "", c.watch) })
	tasks.Go(func() error { return c.env.Retry(ctx, task.Watch, "beat", resume.KeepBeating) })
	tasks.Go(func() error { return c.env.Retry(ctx, task.Close, "", closer.Run) })
	tasks.Go(func() error { return c.participate(ctx) })
	tasks.Go(func() error { return c.doChores(ctx) })
	return tasks.Wait()
}

func (c *Consumer) watch(ctx context.Context, t *task.Task) error {
	if err := c.Redis.Check(ctx); err != nil {
		return err
	}
	return t.Watcher.Watch(ctx, func(ctx context.Context) (*state.View, error) { return c.builder.Read(ctx, t) }, t.Working)
}

func (c *Consumer) doChores(ctx context.Context) error {
	const interval = 2 * time.Second
	for {
		if err := task.Sleep(ctx, interval); err != nil {
			return err
		}
		c.rules.Report.Judge(time.Now())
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
	c.env.Watcher.End()
	select {
	case <-c.drained:
		return nil
	case <-c.stopped:
		return errors.New("the consumer stopped before the last window")
	case <-ctx.Done():
		return ctx.Err()
	}
}
