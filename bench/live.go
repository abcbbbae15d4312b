package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// A liveRun is what was seen of one consumer on a live stream.
type liveRun struct {
	delays          []time.Duration // of full windows, from the end of their grace to their last record
	consumer, redis []float64       // MiB, at each sampleEvery
	rate            float64         // posts a CPU second
}

// sampleEvery is short enough to meet a window's records, which are in Redis only until they are published.
const sampleEvery = 50 * time.Millisecond

func (b *bench) live(ctx context.Context, rate int, length time.Duration, flags ...string) (run liveRun, err error) {
	g, ctx, err := b.startGroup(ctx, 1, flags...)
	if err != nil {
		return run, err
	}
	defer g.stop()
	began := time.Now()
	go func() { g.cancel(g.sendLive(ctx, b.corpus.generator(b.Seed), rate, began)) }()
	for time.Since(began) < length {
		resident, memoryErr := g.consumers[0].memory(residentNow)
		use, redisErr := g.redisUse(ctx)
		if err := errors.Join(memoryErr, redisErr, pause(ctx, sampleEvery)); err != nil {
			return run, err
		}
		run.consumer, run.redis = append(run.consumer, resident/mebibyte), append(run.redis, use.bytes/mebibyte)
		for len(g.closed) > 0 {
			if window := <-g.closed; window.WindowStart.After(began) {
				run.delays = append(run.delays, window.arrived.Sub(window.WindowEnd.Add(grace)))
			}
		}
	}
	if len(run.delays) == 0 {
		return run, fmt.Errorf("no full window closed in %s", length)
	}
	read, err := g.consumers[0].metric(ctx, recordsRead)
	run.rate = perSecond(int(read), g.stop())
	return run, err
}

func (r liveRun) reportDelay(work string) {
	report(work, "median %d ms, 99th percentile %d ms, of %d closes; %s posts a CPU second",
		median(r.delays).Milliseconds(), quantile(r.delays, 0.99).Milliseconds(), len(r.delays), count(r.rate))
}

// quantile goes by nearest rank.
func quantile[T cmp.Ordered](values []T, q float64) T {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(q*float64(len(values))))-1]
}

// delay shortens the window and the slide alike, to see many closes.
func (b *bench) delay(ctx context.Context) error {
	run, err := b.live(ctx, b.Rate, b.Live, "--window", "5s", "--slide", "1s")
	if err == nil {
		run.reportDelay("Delay from closing to last record: " + count(b.Rate) + " posts a second, `--window 5s --slide 1s`")
	}
	return err
}

func (b *bench) soak(ctx context.Context) error {
	run, err := b.live(ctx, b.SoakRate, b.Soak)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("A soak of %.0f minutes at %s posts a second", b.Soak.Minutes(), count(b.SoakRate))
	reportPeaks(work+": the consumer", run.consumer)
	reportPeaks("Redis", run.redis)
	run.reportDelay("delay from closing to last record")
	return nil
}

func reportPeaks(work string, mebibytes []float64) {
	var peaks []string
	for sixth := range slices.Chunk(mebibytes, (len(mebibytes)+5)/6) {
		peaks = append(peaks, fmt.Sprintf("%.1f", slices.Max(sixth)))
	}
	report(work, "peak of each sixth: %s MiB", strings.Join(peaks, ", "))
}
