package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/access/embedded"
	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/cmd/hybridseg/internal/web"
	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/stream/demo"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

type demoCommand struct {
	File   string   `arg:"" optional:"" help:"File of posts, or - for standard input (default: an invented stream)."`
	JSON   bool     `help:"Write the records in place of a table."`
	Speed  *float64 `placeholder:"N" help:"Replay at N times real time; 0 is flat out (default: 30 for a table on a terminal, else 0)."`
	Listen *string  `placeholder:"HOST:PORT" help:"Address of the page; empty turns it off (default: a free loopback port for a table on a terminal)."`
	storyFlag
	liveFlags
	pageFlags
	replayFlags
	inputFlags
}

const (
	demoSpeed = 30
	// demoBack is how much of Bluesky's past a demo begins with, so that it has baselines and stories at once.
	demoBack = 20 * time.Minute
	// demoLiveBytes keeps a demo that is left running from filling the memory.
	demoLiveBytes = 256 << 20
)

func (c *demoCommand) Run(ctx context.Context, con *console) error {
	live := !c.JSON && table.IsTerminal(con.out)
	speed, listen := 0.0, ""
	if live {
		speed, listen = demoSpeed, "127.0.0.1:0"
	}
	speed, listen = *cmp.Or(c.Speed, &speed), *cmp.Or(c.Listen, &listen)
	if !(speed >= 0) {
		return usageError{errors.New("--speed cannot be negative")}
	}
	var options embedded.Options
	if c.From != "" {
		if c.File != "" || c.Speed != nil {
			return usageError{errors.New("--from takes neither a file nor --speed")}
		}
		options.PartitionBytes = demoLiveBytes
	}
	engine, err := c.engine(con)
	if err != nil {
		return err
	}
	servers, err := embedded.Start(options)
	if err != nil {
		return err
	}
	defer servers.Close()

	config := stream.DefaultConfig()
	config.Engine, config.Kafka, config.Redis, config.History = engine, servers.Kafka, servers.Redis, web.History
	config.Log = slog.New(slog.NewTextHandler(con.err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if config.Grace = c.Grace; c.From == "" {
		config.MaxGrace = c.Grace
		config.Idle = 24 * time.Hour // a pause in a replay is not a quiet topic
	}
	consumer, err := stream.New(config)
	if err != nil {
		return err
	}
	view, err := c.newView(con, live)
	if err != nil {
		return err
	}
	posts, err := c.source(con, view, config.Log, speed)
	if err != nil {
		return err
	}
	if listen != "" {
		routes := consumer.Handler()
		routes.Handle("/", web.New(web.Site{Source: consumer, Engine: engine, Text: c.TextFor}))
		url, stop, err := serve(listen, routes, config.Log)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		defer stop()
		view.announce("The page is at " + url)
	}

	if err := replayThrough(ctx, consumer, view, posts); err != nil {
		if (live || c.From != "") && ctx.Err() != nil { // Ctrl-C is how a live demo ends
			return nil
		}
		return err
	}
	view.finish()
	if live && listen != "" {
		fmt.Fprintln(con.err, "The replay is over. The page stays up until Ctrl-C.")
		<-ctx.Done()
	}
	return nil
}

func (c *demoCommand) source(con *console, view *demoView, log *slog.Logger, speed float64) (postSource, error) {
	if c.From != "" {
		live, err := c.openSource(log, nil, demoBack)
		if err != nil {
			return nil, err
		}
		view.announce("Following a live stream until Ctrl-C. Trends appear as each window closes.")
		return func(ctx context.Context, send func(post.Post, string) error) error { return live.Follow(ctx, "", send) }, nil
	}
	return func(ctx context.Context, send func(post.Post, string) error) error {
		pacer := postfile.Pacer{Speed: speed}
		return c.eachPost(ctx, con, view, func(p post.Post) error {
			if err := pacer.Wait(ctx, p); err != nil {
				return err
			}
			return send(p, "")
		})
	}, nil
}

func (c *demoCommand) eachPost(ctx context.Context, con *console, view *demoView, use func(post.Post) error) error {
	if c.File == "" {
		for _, p := range demo.Posts() {
			if err := use(p); err != nil {
				return err
			}
		}
		return nil
	}
	meter := progress.New(con.err)
	if table.IsTerminal(con.out) { // the results show the progress
		meter = progress.New(io.Discard)
	}
	defer meter.Clear()
	summary, err := c.read(ctx, con, meter, c.File, timeOrderDated, use)
	view.inputSummary = describeInput(c.File, summary)
	return err
}

// replayThrough runs a consumer on the posts of source, and shows every record that it publishes.
func replayThrough(ctx context.Context, consumer *stream.Consumer, view *demoView, source postSource) error {
	// With one partition, records come out in the order in which scan prints them.
	output := broker.Topic{Name: consumer.OutputTopic, Partitions: 1}
	windows := broker.Topic{Name: consumer.WindowsTopic, Partitions: 1}
	if err := broker.EnsureTopics(ctx, consumer.Kafka, broker.InputTopic(consumer.InputTopic), output, windows); err != nil {
		return err
	}
	tasks, ctx := errgroup.WithContext(ctx)
	running, stop := context.WithCancel(ctx)
	defer stop()
	drained := make(chan struct{})
	tasks.Go(func() error { return consumer.Run(running) })
	tasks.Go(func() error {
		if _, err := sendPosts(ctx, consumer.Kafka, consumer.InputTopic, consumer.Log, source, nil); err != nil {
			return err
		}
		if err := consumer.Drain(ctx); err != nil {
			return err
		}
		close(drained)
		return nil
	})
	tasks.Go(func() error {
		defer stop()
		follower := broker.Follower{Kafka: consumer.Kafka, Topic: output.Name, FromStart: true, Until: drained, Log: consumer.Log}
		if view.printWindow == nil {
			return followEntities(ctx, follower, view.printEntity)
		}
		follower.Topic = consumer.WindowsTopic
		if view.storiesOnly {
			return followWindows(ctx, follower, "", view.printWindow)
		}
		return followWindows(ctx, follower, output.Name, view.printWindow)
	})
	return tasks.Wait()
}
