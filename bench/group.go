package main

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

const (
	partitions = 4
	sendBatch  = 2000
)

// A group is some consumers, with topics of their own.
type group struct {
	*servers
	name      string // also of the input topic
	args      []string
	consumers []*consumer
	writer    *broker.Writer
	closed    chan closedWindow
	cancel    context.CancelCauseFunc
}

// A closedWindow is a final summary, which is the last record of its window.
type closedWindow struct {
	trend.Summary
	arrived time.Time
}

// startGroup returns once the consumers have shared out the partitions. Its context ends if one of them does.
func (b *bench) startGroup(ctx context.Context, size int, flags ...string) (*group, context.Context, error) {
	if err := b.startServers(ctx); err != nil {
		return nil, nil, err
	}
	b.servers.groups++
	g := &group{
		servers: b.servers, name: fmt.Sprint("bench", b.servers.groups),
		writer: broker.NewWriter(b.servers.kafka), closed: make(chan closedWindow, 1000),
	}
	ctx, g.cancel = context.WithCancelCause(ctx)
	if err := g.start(ctx, b, size, flags); err != nil {
		g.stop()
		return nil, nil, err
	}
	return g, ctx, nil
}

func (g *group) start(ctx context.Context, b *bench, size int, flags []string) error {
	if err := broker.EnsureTopics(ctx, g.kafka, broker.Topic{Name: g.name, Partitions: partitions}); err != nil {
		return err
	}
	ports, err := freePorts(size)
	if err != nil {
		return err
	}
	g.args = append([]string{
		"run", "--brokers", g.kafka.Brokers[0], "--redis", g.redisURL,
		"--group", g.name, "--input-topic", g.name, "--output-topic", g.name + "-entities",
	}, flags...)
	for _, port := range ports {
		c, err := startConsumer(b.hybridseg(ctx, g.args...), port, g.cancel)
		if err != nil {
			return err
		}
		g.consumers = append(g.consumers, c)
	}
	go func() { g.cancel(g.followWindows(ctx)) }()
	return until(ctx, func() (bool, error) {
		for _, c := range g.consumers {
			// It may not be listening yet.
			if assigned, _ := c.metric(ctx, "hybridseg_partitions_assigned"); int(assigned) != partitions/size {
				return false, nil
			}
		}
		return true, nil
	})
}

// stop returns the consumers' CPU time, from their start to their end.
func (g *group) stop() (cpu time.Duration) {
	g.cancel(nil)
	g.writer.Close()
	for _, c := range g.consumers {
		<-c.ended
		cpu += cpuOf(c.command)
	}
	return cpu
}

func (g *group) followWindows(ctx context.Context) error {
	follower := broker.Follower{Kafka: g.kafka, Topic: g.name + "-entities-windows", FromStart: true}
	return follower.Each(ctx, func(record broker.Record) error {
		window := closedWindow{arrived: time.Now()}
		if err := json.Unmarshal(record.Value, &window.Summary); err != nil || !window.Final {
			return err
		}
		select {
		case g.closed <- window:
		case <-ctx.Done():
		}
		return nil
	})
}

func (g *group) nextClosed(ctx context.Context) (closedWindow, error) {
	select {
	case window := <-g.closed:
		return window, nil
	case <-ctx.Done():
		return closedWindow{}, context.Cause(ctx)
	}
}

// send writes posts uncompressed, spread over the partitions by their ids.
func (g *group) send(ctx context.Context, posts iter.Seq[post.Post], encode encoding) error {
	var batch []kafka.Message
	for p := range posts {
		if batch = append(batch, kafka.Message{Topic: g.name, Key: []byte(p.ID), Value: encode(nil, p)}); len(batch) == sendBatch {
			if err := g.writer.Write(ctx, batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	return g.writer.Write(ctx, batch)
}

// sendLive writes posts at a steady rate until ctx ends. They are dated by a clock that starts at from.
func (g *group) sendLive(ctx context.Context, posts *generator, rate int, from time.Time) error {
	const tick = 20 * time.Millisecond
	for began, sent := time.Now(), 0; ; {
		elapsed := time.Since(began)
		due := int(elapsed.Seconds()*float64(rate)) - sent
		if err := g.send(ctx, posts.spread(due, from.Add(elapsed), 0), post.AppendRecord); err != nil {
			return err
		}
		sent += due
		if err := pause(ctx, tick); err != nil {
			return err
		}
	}
}
