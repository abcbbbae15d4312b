package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hybridseg/stream/post"
)

// A closing is what one window cost.
type closing struct {
	took                time.Duration // from the first post past its grace to its last record
	cpu                 float64       // seconds of the consumer's, for reading the window and for five closes
	peakBytes           float64
	redisBytes          float64
	entities            int
	readMeanwhile, sent float64 // posts, during the close
}

// closeWindow fills one window, and closes it while a live stream goes on. The four before it have
// closed by then, so its newest pane is all that is left to judge.
func (b *bench) closeWindow(ctx context.Context, posts, rate int) (c closing, err error) {
	g, ctx, err := b.startGroup(ctx, 1, "--idle", "1h")
	if err != nil {
		return c, err
	}
	defer g.stop()
	consumer, load := g.consumers[0], b.corpus.generator(b.Seed)
	read := func() (float64, error) { return consumer.metric(ctx, recordsRead) }
	before, err := g.redisUse(ctx)
	if err != nil {
		return c, err
	}
	if err := g.send(ctx, load.spread(posts, loadStart, windowLength), post.AppendRecord); err != nil {
		return c, err
	}
	if err := until(ctx, func() (bool, error) { n, err := read(); return int(n) == posts, err }); err != nil {
		return c, err
	}
	for range windowLength/slide - 1 {
		if _, err := g.nextClosed(ctx); err != nil {
			return c, err
		}
	}
	full, err := g.redisUse(ctx)
	if err != nil {
		return c, err
	}

	began := time.Now()
	go func() { g.cancel(g.sendLive(ctx, load, rate, loadStart.Add(windowLength+grace))) }()
	window, err := g.nextClosed(ctx)
	if err != nil {
		return c, err
	}
	if window.WindowPosts != posts {
		return c, fmt.Errorf("the window holds %d posts, not %d", window.WindowPosts, posts)
	}
	c = closing{took: window.arrived.Sub(began), redisBytes: full.bytes - before.bytes, entities: window.WindowEntities}
	total, readErr := read()
	c.readMeanwhile, c.sent = total-float64(posts), c.took.Seconds()*float64(rate)
	var cpuErr, memoryErr error
	c.cpu, cpuErr = consumer.metric(ctx, "process_cpu_seconds_total")
	c.peakBytes, memoryErr = consumer.memory(residentPeak)
	return c, errors.Join(readErr, cpuErr, memoryErr)
}

func (b *bench) window(ctx context.Context) error {
	small, err := b.closeWindow(ctx, b.WindowPosts/10, b.Rate/10)
	if err != nil {
		return err
	}
	large, err := b.closeWindow(ctx, b.WindowPosts, b.Rate)
	if err != nil {
		return err
	}
	report("A window of "+count(b.WindowPosts)+" posts: its close", "%.1f s, for %s records", large.took.Seconds(), count(large.entities))
	report("the consumer's peak memory", "%s MiB", count(large.peakBytes/mebibyte))
	report("Redis's memory", "%.0f bytes a post", large.redisBytes/float64(b.WindowPosts))
	report("ingestion during the close", "%s posts read of %s sent", count(large.readMeanwhile), count(large.sent))
	report("Against a tenth of the posts: time to close", "%.1f ×, against %.1f s", large.took.Seconds()/small.took.Seconds(), small.took.Seconds())
	report("CPU time to read and close", "%.1f ×: %.1f s against %.1f s", large.cpu/small.cpu, large.cpu, small.cpu)
	report("peak memory", "%.1f ×, against %s MiB", large.peakBytes/small.peakBytes, count(small.peakBytes/mebibyte))
	return nil
}
