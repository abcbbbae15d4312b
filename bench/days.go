package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"hybridseg/stream/broker"
	"hybridseg/stream/post"
)

// days sends two days of event time, unless told otherwise, an hour at a time, to two consumers. It kills one every
// five hours and flushes Redis every eleven, and then compares every final record with scan's.
func (b *bench) days(ctx context.Context) error {
	g, ctx, err := b.startGroup(ctx, 2, "--idle", "1h", "--session-timeout", "6s")
	if err != nil {
		return err
	}
	defer g.stop()
	hourly := b.DaysRate * int(time.Hour.Seconds())
	posts := slices.Collect(b.corpus.generator(b.Seed).spread(hourly*b.DaysHours, loadStart, time.Duration(b.DaysHours)*time.Hour))
	var consumers, redis, durable []float64
	var closed time.Time
	for hour := range len(posts) / hourly {
		sent := posts[hour*hourly:][:hourly]
		if err := g.send(ctx, slices.Values(sent), post.AppendRecord); err != nil {
			return err
		}
		for harmed := false; closed.Before(sent[hourly-1].Time.Add(-2 * slide)); {
			window, err := g.nextClosed(ctx)
			if err == nil && !harmed && window.WindowEnd.After(sent[hourly/2].Time) {
				err, harmed = g.harm(ctx, b, hour+1), true
			}
			if err != nil {
				return err
			}
			closed = window.WindowEnd
		}
		first, firstErr := g.consumers[0].memory(residentNow)
		second, secondErr := g.consumers[1].memory(residentNow)
		use, redisErr := g.redisUse(ctx)
		if err := errors.Join(firstErr, secondErr, redisErr); err != nil {
			return err
		}
		consumers, redis = append(consumers, max(first, second)/mebibyte), append(redis, use.bytes/mebibyte)
		if (hour+1)%max(1, b.DaysHours/6) == 0 {
			size, err := g.durableBytes(ctx)
			if durable = append(durable, size/mebibyte); err != nil {
				return err
			}
		}
	}
	reportPeaks(count(b.DaysHours)+" hours at "+count(b.DaysRate)+" posts a second: the larger consumer", consumers)
	reportPeaks("Redis", redis)
	reportPeaks("the state topic, once compacted", durable)
	return g.compareWithScan(ctx, b, posts, closed)
}

func (g *group) harm(ctx context.Context, b *bench, hour int) error {
	if hour%11 == 0 {
		return g.redis.Client.FlushAll(ctx).Err()
	}
	if hour%5 != 0 {
		return nil
	}
	victim := &g.consumers[hour%2]
	ports, err := freePorts(1)
	if err := errors.Join(err, (*victim).kill()); err != nil {
		return err
	}
	next, err := startConsumer(b.hybridseg(ctx, g.args...), ports[0], g.cancel)
	if err == nil {
		*victim = next
	}
	return err
}

// durableBytes returns what compaction would leave of the state topic.
func (g *group) durableBytes(ctx context.Context) (float64, error) {
	kept, total := map[string]int{}, 0
	err := g.readAll(ctx, g.name+"-entities-state", func(record broker.Record) {
		total += len(record.Value) - kept[string(record.Key)]
		kept[string(record.Key)] = len(record.Value)
	})
	return float64(total), err
}

// finalRecords are the hashes of those whose windows end by some time.
type finalRecords struct {
	seed   maphash.Seed
	by     []byte
	hashes map[string][]uint64 // by the window's end
}

func (f *finalRecords) add(record []byte) {
	_, end, _ := bytes.Cut(record, []byte(`"window_end":"`))
	if end = end[:len(f.by)]; bytes.Contains(record, []byte(`"final":true`)) && bytes.Compare(end, f.by) <= 0 {
		f.hashes[string(end)] = append(f.hashes[string(end)], maphash.Bytes(f.seed, record))
	}
}

func (f *finalRecords) distinct(end string) []uint64 {
	return slices.Compact(slices.Sorted(slices.Values(f.hashes[end])))
}

func (g *group) compareWithScan(ctx context.Context, b *bench, posts []post.Post, by time.Time) error {
	published := finalRecords{seed: maphash.MakeSeed(), by: []byte(by.Format(time.RFC3339)), hashes: map[string][]uint64{}}
	scanned, file := finalRecords{published.seed, published.by, map[string][]uint64{}}, filepath.Join(b.dir, "days.jsonl")
	_, err := writePosts(file, slices.Values(posts))
	if err := errors.Join(err, g.readAll(ctx, g.name+"-entities", func(record broker.Record) { published.add(record.Value) })); err != nil {
		return err
	}
	scan := b.hybridseg(ctx, "scan", "--json", file)
	output, err := scan.StdoutPipe()
	if err := errors.Join(err, scan.Start()); err != nil {
		return err
	}
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		scanned.add(lines.Bytes())
	}
	if err := errors.Join(lines.Err(), scan.Wait()); err != nil {
		return err
	}
	same := 0
	for _, end := range slices.Sorted(maps.Keys(scanned.hashes)) {
		if !slices.Equal(published.distinct(end), scanned.distinct(end)) {
			return fmt.Errorf("the window that ends at %s differs from scan's", end)
		}
		same += len(scanned.hashes[end])
	}
	if len(published.hashes) != len(scanned.hashes) {
		return fmt.Errorf("%d windows were published, and scan has %d", len(published.hashes), len(scanned.hashes))
	}
	report("against `scan`", "all %s final records are the same", count(same))
	return nil
}
