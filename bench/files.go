package main

import (
	"cmp"
	"context"
	"errors"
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

func (b *bench) firstTexts(n int) (texts []string) {
	for p := range b.load() {
		if texts = append(texts, p.Text); len(texts) == n {
			break
		}
	}
	return texts
}

// prepareLoad writes the load to a file, describes it, and times prose on it.
func (b *bench) prepareLoad() (err error) {
	var lines []byte
	distinct, textBytes := map[string]bool{}, 0
	for p := range b.load() {
		lines = append(post.AppendRecord(lines, p), '\n')
		distinct[p.Text], textBytes = true, textBytes+len(p.Text)
	}
	b.loadFile = cmp.Or(b.Keep, filepath.Join(b.dir, "load.jsonl"))
	if err := os.WriteFile(b.loadFile, lines, 0o600); err != nil {
		return err
	}
	report("The load", "%s posts from %s real ones; %.1f%% of texts distinct; %d bytes a text",
		count(b.Posts), count(len(b.corpus)), 100*float64(len(distinct))/float64(b.Posts), textBytes/b.Posts)
	if b.proseRate, err = proseRate(b.firstTexts(b.PeerPosts)); err == nil {
		report("prose v3.3.1, tagging alone", "%s posts a CPU second", count(b.proseRate))
	}
	return err
}

// hybridseg returns a command whose results are written, but to the null device.
func (b *bench) hybridseg(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, b.Binary, args...)
}

func (b *bench) tag(ctx context.Context) error {
	whole, err := timed(b.hybridseg(ctx, "tag", "--json", b.loadFile))
	if err != nil {
		return err
	}
	judgeRate("`tag --json`", perSecond(b.Posts, whole.cpu), b.proseRate, 6)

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
	report("Start-up: `tag` on one post", "%d ms of CPU", quantile(startUps, 0.5).Milliseconds())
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
	prose, err := proseRate(texts)
	if err != nil {
		return err
	}
	report("A real stream as it is, "+filepath.Base(b.Stream), "%s posts; %.1f%% of texts distinct; prose tags %s a CPU second",
		count(len(texts)), 100*float64(len(slices.Compact(slices.Sorted(slices.Values(texts)))))/float64(len(texts)), count(prose))
	tag, tagErr := timed(b.hybridseg(ctx, "tag", "--json", b.Stream))
	scan, scanErr := timed(b.hybridseg(ctx, "scan", "--json", b.Stream))
	if err := errors.Join(tagErr, scanErr); err != nil {
		return err
	}
	judgeRate("`tag --json` on it", perSecond(len(texts), tag.cpu), prose, 6)
	judgeRate("`scan --json` on it", perSecond(len(texts), scan.cpu), prose, 4)
	return nil
}

func (b *bench) scan(ctx context.Context) error {
	scan, err := timed(b.hybridseg(ctx, "scan", "--json", b.loadFile))
	if err == nil {
		judgeRate("`scan --json`, each post in five windows", perSecond(b.Posts, scan.cpu), b.proseRate, 4)
	}
	return err
}

// cores goes by the clock, so it needs an idle machine.
func (b *bench) cores(ctx context.Context) error {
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
	gain := seconds[0] / seconds[1]
	judge("`scan` on two cores against one", "≥ 1.7 ×", gain >= 1.7, "%.2f ×: %.1f s against %.1f s", gain, seconds[1], seconds[0])
	return nil
}
