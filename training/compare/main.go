//go:build unix

// Command compare writes docs/comparison.md: every segmenter, recogniser and learner, measured
// for accuracy and speed on the data folder that docs/model.md describes.
//
//	go run ./training/compare DATA docs/comparison.md
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"hybridseg/internal/atomicfile"
	"hybridseg/ner"
	"hybridseg/ner/eval"
	"hybridseg/segment"
	"hybridseg/training"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: compare DATA OUTPUT")
	}
	b := openBench(os.Args[1])
	p := &page{}
	p.introduce(b)
	for _, section := range []func(*bench){p.segmenters, p.recognizers, p.calibration, p.learners, p.languages} {
		section(b)
	}
	if err := atomicfile.WriteBytes(os.Args[2], []byte(p.String())); err != nil {
		log.Fatal(err)
	}
}

// must ends the command at any failure, since half a page is of no use.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type page struct{ strings.Builder }

func (p *page) section(title, text string, columns ...string) {
	log.Print(title)
	fmt.Fprintf(p, "\n## %s\n\n%s\n\n", title, text)
	p.row(columns...)
	fmt.Fprintf(p, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

func (p *page) row(cells ...string) { fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | ")) }

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

func code(name string) string { return "`" + name + "`" }

func (p *page) introduce(b *bench) {
	fmt.Fprintf(p, `# Methods compared

This page is generated. To measure again, with the data folder of [model.md](model.md):

    go run ./training/compare DATA docs/comparison.md

Each method is set against the default, whose own accuracy is in [model.md](model.md) and speed in [figures.md](figures.md).

Accuracy is F1 in percent, as `+"`hybridseg eval --no-handles`"+` gives it with each file as one window. A figure with a sign is
in points above or below the default's. twics-3k is %d posts on a few topics, like a real window, and is scored on untyped
strings. The test splits of wnut17 and btc are unrelated posts, and are scored on spans with their types.

Cost is CPU time as a multiple of the default's, to analyse and recognise the first %d posts of the Manchester City
stream in windows of %d, starting with empty caches. It is the median of %d turns. The machine was
%s. To compare methods on your own posts, see [training.md](training.md).
`, len(b.topical), len(b.stream), windowPosts, turns, machine())
}

func (p *page) segmenters(b *bench) {
	p.section("Segmenters", "The share of twics-3k's labelled entities that come out as exactly one segment, and what the `hybrid`\nrecogniser makes of those segments.",
		"`--segmenter`", "One segment", "Of several words", "twics-3k", "wnut17", "btc", "Cost")
	row := func(label string, config ner.Config, isDefault bool) {
		pipeline := must(ner.New(config))
		s := eval.Segments(b.topical, pipeline.Recognize(eval.Analyze(pipeline, b.topical)).Segments, eval.Options{})
		cells := []string{label, percent(s.All.Share()), percent(s.SeveralWords.Share())}
		p.row(append(cells, b.againstDefault(config, isDefault)...)...)
	}
	for _, method := range segment.Methods {
		row(code(string(method)), ner.Config{Segmenter: string(method)}, method == segment.Iter)
	}
	row("`iter --rounds 1`", ner.Config{Rounds: 1}, false)
}

func (p *page) recognizers(b *bench) {
	p.section("Recognisers", "All use the `iter` segmenter. `walk` and `pos` rank segments without labels, and take their types from the tagger.",
		"`--recognizer`", "twics-3k", "wnut17", "btc", "Cost")
	for _, name := range ner.Recognizers {
		p.row(append([]string{code(name)}, b.againstDefault(ner.Config{Recognizer: name}, name == ner.Hybrid)...)...)
	}
}

func (b *bench) againstDefault(config ner.Config, isDefault bool) []string {
	if isDefault {
		return []string{"default", "default", "default", "1.0"}
	}
	return []string{gain(config, b.topical), gain(config, b.wnut17), gain(config, b.btc), b.cost(config)}
}

func (p *page) learners(b *bench) {
	posts := b.read("ner/wnut17/train.conll")
	p.section("Learners", fmt.Sprintf("Each learns from wnut17's %d training posts alone, with `train`'s defaults and `--hold-out 0`. It is scored\n"+
		"on wnut17's own six types, each post alone (`--recognizer tagger`) and in the default pipeline. The last\n"+
		"column is the shipped model with it as a further `--voter`.", len(posts)),
		"`--learner`", "Training, CPU s", "File, KB", "wnut17, alone", "wnut17", "twics-3k", "Cost", "twics-3k, as a voter")
	for _, name := range training.Learners {
		start := cpuTime()
		model := must(training.Fit(context.Background(), posts, training.Recipe{Learner: name, Seed: 1}))
		took := cpuTime() - start
		config, voted := ner.Config{Model: model}, ner.Config{}
		voted.Voters = append(voted.Voters, model.Entities)
		p.row(code(name), fmt.Sprintf("%.1f", took.Seconds()), fmt.Sprint(len(must(model.Bytes()))/1000),
			percent(f1(ner.Config{Model: model, Recognizer: ner.Tagger}, b.wnut17)), percent(f1(config, b.wnut17)), percent(f1(config, b.topical)),
			b.cost(config), gain(voted, b.topical))
	}
}
