package main

import (
	"context"
	"fmt"
	"time"

	"hybridseg/stream/broker"
	"hybridseg/stream/post"
)

// A replay is what it cost a group to read the load and to close all its windows.
type replay struct {
	topic         string
	cpu, redisCPU time.Duration
	closes        []int   // by consumer
	peakBytes     float64 // of the largest
}

func (b *bench) replay(ctx context.Context, consumers int, encode encoding) (*replay, error) {
	g, ctx, err := b.startGroup(ctx, consumers)
	if err != nil {
		return nil, err
	}
	defer g.stop()
	before, err := g.redisUse(ctx)
	if err != nil {
		return nil, err
	}
	if err := g.send(ctx, b.load(), encode); err != nil {
		return nil, err
	}
	// A few later posts on each partition close the load's last windows.
	end := loadStart.Add(loadSpan + windowLength - slide)
	if err := g.send(ctx, b.corpus.generator(b.Seed).spread(25*partitions, end.Add(2*grace), time.Second), encode); err != nil {
		return nil, err
	}
	counted := 0
	for window := (closedWindow{}); window.WindowEnd.Before(end); counted += window.WindowPosts {
		if window, err = g.nextClosed(ctx); err != nil {
			return nil, err
		}
	}
	if want := b.Posts * int(windowLength/slide); counted != want {
		return nil, fmt.Errorf("the windows hold %d posts in all, not %d", counted, want)
	}

	after, err := g.redisUse(ctx)
	if err != nil {
		return nil, err
	}
	r := &replay{topic: g.name, redisCPU: after.cpu - before.cpu}
	if err := pause(ctx, time.Second); err != nil { // a close is counted just after its last record
		return nil, err
	}
	for _, c := range g.consumers {
		closes, err := c.metric(ctx, `hybridseg_windows_published_total{final="true"}`)
		if err != nil {
			return nil, err
		}
		peak, err := c.memory(residentPeak)
		if err != nil {
			return nil, err
		}
		r.closes, r.peakBytes = append(r.closes, int(closes)), max(r.peakBytes, peak)
	}
	r.cpu = g.stop()
	return r, nil
}

// raceReplays races one consumer, and returns its last replay.
func (b *bench) raceReplays(ctx context.Context, work string, encode encoding) (last *replay, err error) {
	err = b.race(race{work, b.Posts, b.peerTexts, func() (_ time.Duration, err error) {
		if last, err = b.replay(ctx, 1, encode); err != nil {
			return 0, err
		}
		return last.cpu, nil
	}})
	return last, err
}

func (b *bench) run(ctx context.Context) error {
	r, err := b.raceReplays(ctx, "`run` on real Kafka and Redis", post.AppendRecord)
	if err != nil {
		return err
	}
	report("At the load's own pace", "%s posts a second take %.2f of a core and %s MiB",
		count(perSecond(b.Posts, loadSpan)), r.cpu.Seconds()/loadSpan.Seconds(), count(r.peakBytes/mebibyte))
	report("Redis, meanwhile", "%s posts a CPU second", count(perSecond(b.Posts, r.redisCPU)))
	return b.fetchAndDecode(ctx, r.topic)
}

func (b *bench) statuses(ctx context.Context) error {
	r, err := b.raceReplays(ctx, "`run` with full 4 KB v1.1 statuses", appendStatus)
	if err != nil {
		return err
	}
	return b.fetchAndDecode(ctx, r.topic)
}

// fetchAndDecode times the least that any consumer of a topic must do, with hybridseg's code for it.
func (b *bench) fetchAndDecode(ctx context.Context, topic string) error {
	atTheEnd := make(chan struct{})
	close(atTheEnd)
	began, decoded := ownCPU(), 0
	err := broker.Follower{Kafka: b.servers.kafka, Topic: topic, FromStart: true, Until: atTheEnd}.Each(ctx, func(r broker.Record) error {
		posts, _ := post.Decoder{}.Decode(r.Value)
		decoded += len(posts)
		return nil
	})
	if err == nil {
		report("A consumer that only fetches and decodes those", "%s posts a CPU second", count(perSecond(decoded, ownCPU()-began)))
	}
	return err
}

// consumers compares each turn of four with that of one before and after it, as a race does.
func (b *bench) consumers(ctx context.Context) error {
	before, err := b.replay(ctx, 1, post.AppendRecord)
	if err != nil {
		return err
	}
	var ratios []float64
	var closes [][]int
	for range b.Turns {
		four, err := b.replay(ctx, 4, post.AppendRecord)
		if err != nil {
			return err
		}
		after, err := b.replay(ctx, 1, post.AppendRecord)
		if err != nil {
			return err
		}
		ratios, before = append(ratios, 2*four.cpu.Seconds()/(before.cpu+after.cpu).Seconds()), after
		closes = append(closes, four.closes)
	}
	report("Total CPU of four consumers against one", "%s; closes %v", withRange(ratios), closes)
	return nil
}
