//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

const (
	streamPosts = 15000
	windowPosts = 2500
	turns       = 3
)

// A bench holds the posts that methods are measured on.
type bench struct {
	data                         string
	topical, wnut17, btc, stream []corpus.Post
}

func openBench(data string) *bench {
	b := &bench{data: data}
	b.topical, b.wnut17, b.btc = b.read("topical/twics-3k.jsonl"), b.read("ner/wnut17/test.conll"), b.read("ner/btc/test.conll")
	file := postfile.File{Name: filepath.Join(data, "streams/epl-mancity-newcastle-2015.jsonl.gz")}
	must(file.Each(context.Background(), func(p post.Post) error {
		if len(b.stream) < streamPosts {
			b.stream = append(b.stream, corpus.Post{Text: p.Text, Lang: p.Lang})
		}
		return nil
	}))
	return b
}

func (b *bench) read(name string) []corpus.Post {
	return must(corpus.ReadFile(filepath.Join(b.data, name)))
}

func score(config ner.Config, posts []corpus.Post) *eval.Report {
	p := must(ner.New(config))
	translate := config.Model == nil || !eval.SameTagSet(p.Types(), corpus.Types(posts))
	return eval.Score(posts, eval.Find(p, eval.Analyze(p, posts)), eval.Options{Translate: translate, NoHandles: true})
}

// f1 is typed where the corpus has types.
func f1(config ner.Config, posts []corpus.Post) float64 {
	report := score(config, posts)
	if len(report.Types) == 0 {
		return report.Untyped.F1()
	}
	return report.Typed.F1()
}

// gain is in points of F1 over the default pipeline.
func gain(config ner.Config, posts []corpus.Post) string {
	return fmt.Sprintf("%+.1f", 100*(f1(config, posts)-f1(ner.Config{}, posts)))
}

// cost takes turns with the default pipeline, since a machine's speed drifts.
func (b *bench) cost(config ner.Config) string {
	var ratios [turns]float64
	for i := range ratios {
		ratios[i] = b.timeOf(config).Seconds() / b.timeOf(ner.Config{}).Seconds()
	}
	slices.Sort(ratios[:])
	return fmt.Sprintf("%.1f", ratios[turns/2])
}

func (b *bench) timeOf(config ner.Config) time.Duration {
	p := must(ner.New(config))
	runtime.GC()
	start := cpuTime()
	for window := range slices.Chunk(b.stream, windowPosts) {
		p.Recognize(eval.Analyze(p, window))
	}
	return cpuTime() - start
}

// cpuTime is that of the whole process, so it includes garbage collection.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func machine() string {
	description := fmt.Sprintf("%s/%s with %d cores and %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
		description += " (" + string(name[1]) + ")"
	}
	return description
}
