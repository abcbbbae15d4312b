package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hybridseg/stream/post"
)

// The defaults of hybridseg, which the measures leave alone unless they say otherwise.
const (
	windowLength = 5 * time.Minute
	slide        = time.Minute
	grace        = 15 * time.Second
)

const loadSpan = 20 * time.Minute

var loadStart = time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)

// load returns the same posts at each call.
func (b *bench) load() iter.Seq[post.Post] {
	return b.corpus.generator(b.Seed).spread(b.Posts, loadStart, loadSpan)
}

// prepareLoad writes the load to a file, and describes it.
func (b *bench) prepareLoad() error {
	b.loadFile = cmp.Or(b.Keep, filepath.Join(b.dir, "load.jsonl"))
	texts, err := writePosts(b.loadFile, b.load())
	b.peerTexts = sample(texts, b.PeerPosts)
	report("The load", "%s posts from %s real ones; %.1f%% of texts distinct; %d bytes a text",
		count(b.Posts), count(len(b.corpus)), percentDistinct(texts), len(strings.Join(texts, ""))/b.Posts)
	return err
}

func writePosts(file string, posts iter.Seq[post.Post]) (texts []string, err error) {
	var lines []byte
	for p := range posts {
		lines, texts = append(post.AppendRecord(lines, p), '\n'), append(texts, p.Text)
	}
	return texts, os.WriteFile(file, lines, 0o600)
}

func percentDistinct(texts []string) float64 {
	return 100 * float64(len(slices.Compact(slices.Sorted(slices.Values(texts))))) / float64(len(texts))
}

// hybridseg returns a command whose results are written, but to the null device.
func (b *bench) hybridseg(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, b.Binary, args...)
}

// onFile returns a turn of a race, in which a command reads a file and writes JSON.
func (b *bench) onFile(ctx context.Context, command, file string) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		whole, err := timed(b.hybridseg(ctx, command, "--json", file))
		return whole.cpu, err
	}
}

func (b *bench) tag(ctx context.Context) error {
	if err := b.race(race{"`tag --json`", b.Posts, b.peerTexts, b.onFile(ctx, "tag", b.loadFile)}); err != nil {
		return err
	}
	startUps := make([]time.Duration, 5)
	for i := range startUps {
		command := b.hybridseg(ctx, "tag", "--json", "-")
		command.Stdin = strings.NewReader(`{"text": "Tamsin Orlovale is in Port Verrin today"}`)
		one, err := timed(command)
		if err != nil {
			return err
		}
		startUps[i] = one.cpu
	}
	report("Start-up: `tag` on one post", "%d ms of CPU", median(startUps).Milliseconds())
	return nil
}

func (b *bench) realStream(ctx context.Context) error {
	if b.Stream == "" {
		report("A real stream", "not run: there is no `--stream`")
		return nil
	}
	texts, err := readCorpus(ctx, []string{b.Stream})
	if err != nil {
		return err
	}
	report("A real stream as it is, "+filepath.Base(b.Stream), "%s posts; %.1f%% of texts distinct", count(len(texts)), percentDistinct(texts))
	peerTexts := sample(texts, b.PeerPosts)
	if err := b.race(race{"`tag --json` on it", len(texts), peerTexts, b.onFile(ctx, "tag", b.Stream)}); err != nil {
		return err
	}
	return b.race(race{"`scan --json` on it", len(texts), peerTexts, b.onFile(ctx, "scan", b.Stream)})
}

func (b *bench) scan(ctx context.Context) error {
	return b.race(race{"`scan --json`, each post in five windows", b.Posts, b.peerTexts, b.onFile(ctx, "scan", b.loadFile)})
}

// names compares loads that differ only in how many invented names and phrases they have.
func (b *bench) names(ctx context.Context) error {
	var costs [2]cost
	few, file := max(1, b.Posts/50), filepath.Join(b.dir, "names.jsonl")
	for i, distinct := range []int{few, 10 * few} {
		load := b.corpus.generator(b.Seed)
		load.distinct = uint64(distinct)
		_, err := writePosts(file, load.spread(b.Posts, loadStart, loadSpan))
		if err == nil {
			costs[i], err = timed(b.hybridseg(ctx, "scan", "--json", file))
		}
		if err != nil {
			return err
		}
	}
	report("`scan` with "+count(10*few)+" invented names and as many phrases, against a tenth", "CPU %.2f ×, peak memory %.2f ×",
		costs[1].cpu.Seconds()/costs[0].cpu.Seconds(), costs[1].peakBytes/costs[0].peakBytes)
	return nil
}

// cores goes by the clock, so it needs an idle machine.
func (b *bench) cores(ctx context.Context) error {
	var gains []float64
	for range b.Turns {
		var seconds [2]float64
		for i := range seconds {
			command := b.hybridseg(ctx, "scan", "--json", b.loadFile)
			command.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", i+1))
			scan, err := timed(command)
			if err != nil {
				return err
			}
			seconds[i] = scan.wall.Seconds()
		}
		gains = append(gains, seconds[0]/seconds[1])
	}
	report("`scan` on two cores against one", "%s", withRange(gains))
	return nil
}
