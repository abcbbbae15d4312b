package main

import (
	"context"
	"fmt"
	"iter"
	"slices"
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

func (b *bench) replay(ctx context.Context, consumers int, load iter.Seq[post.Post], encode encoding) (*replay, error) {
	g, ctx, err := b.startGroup(ctx, consumers)
	if err != nil {
		return nil, err
	}
	defer g.stop()
	before, err := g.redisUse(ctx)
	if err != nil {
		return nil, err
	}
	if err := g.send(ctx, load, encode); err != nil {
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

// raceReplays races one consumer, compares it with the least that any must do, and returns its last replay.
func (b *bench) raceReplays(ctx context.Context, work string, load []post.Post, encode encoding) (last *replay, err error) {
	texts := make([]string, len(load))
	for i, p := range load {
		texts[i] = p.Text
	}
	err = b.race(race{work, b.Posts, sample(texts, b.PeerPosts), func() (_ time.Duration, err error) {
		if last, err = b.replay(ctx, 1, slices.Values(load), encode); err != nil {
			return 0, err
		}
		return last.cpu, nil
	}})
	if err != nil {
		return nil, err
	}
	return last, b.fetchAndDecode(ctx, last)
}

func (b *bench) run(ctx context.Context) error {
	r, err := b.raceReplays(ctx, "`run` on real Kafka and Redis", slices.Collect(b.load()), post.AppendRecord)
	if err != nil {
		return err
	}
	report("At the load's own pace", "%s posts a second take %.2f of a core and %s MiB",
		count(perSecond(b.Posts, loadSpan)), r.cpu.Seconds()/loadSpan.Seconds(), count(r.peakBytes/mebibyte))
	report("Redis, meanwhile", "%s posts a CPU second", count(perSecond(b.Posts, r.redisCPU)))
	return nil
}

func (b *bench) statuses(ctx context.Context) error {
	_, err := b.raceReplays(ctx, "`run` with full 4 KB v1.1 statuses", slices.Collect(b.load()), appendStatus)
	return err
}

// mix has the six languages in the shares that they have, among themselves, in the 1% sample of 2019.
func (b *bench) mix(ctx context.Context) (err error) {
	languages := []language{{"en", 0.47, b.corpus}, {"ja", 0.27, nil}, {"es", 0.13, nil}, {"pt", 0.09, nil}, {"fr", 0.03, nil}, {"de", 0.01, nil}}
	for i := range languages[1:] {
		l := &languages[i+1]
		if b.Mix[l.code] == "" {
			report("Six languages", "not run: `--mix` has no %s", l.code)
			return nil
		}
		if l.corpus, err = readCorpus(ctx, []string{b.Mix[l.code]}); err != nil {
			return err
		}
	}
	load := newGenerator(b.Seed, languages...).spread(b.Posts, loadStart, loadSpan)
	_, err = b.raceReplays(ctx, "`run` on six languages", slices.Collect(load), post.AppendRecord)
	return err
}

// fetchAndDecode times the least that any consumer of a topic must do, with hybridseg's code for it.
func (b *bench) fetchAndDecode(ctx context.Context, r *replay) error {
	began, decoded := ownCPU(), 0
	err := b.servers.readAll(ctx, r.topic, func(record broker.Record) {
		posts, _ := post.Decoder{}.Decode(record.Value)
		decoded += len(posts)
	})
	if err == nil {
		limit := perSecond(decoded, ownCPU()-began)
		report("A consumer that only fetches and decodes those", "%s posts a CPU second, of which `run` reaches %.1f%%", count(limit), 100*perSecond(b.Posts, r.cpu)/limit)
	}
	return err
}

// consumers compares each turn of four with that of one before and after it, as a race does.
func (b *bench) consumers(ctx context.Context) error {
	before, err := b.replay(ctx, 1, b.load(), post.AppendRecord)
	if err != nil {
		return err
	}
	var ratios []float64
	var closes [][]int
	for range b.Turns {
		four, err := b.replay(ctx, 4, b.load(), post.AppendRecord)
		if err != nil {
			return err
		}
		after, err := b.replay(ctx, 1, b.load(), post.AppendRecord)
		if err != nil {
			return err
		}
		ratios, before = append(ratios, 2*four.cpu.Seconds()/(before.cpu+after.cpu).Seconds()), after
		closes = append(closes, four.closes)
	}
	report("Total CPU of four consumers against one", "%s; closes %v", withRange(ratios), closes)
	return nil
}
