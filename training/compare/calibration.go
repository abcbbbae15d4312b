//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
)

const confidenceBins = 8 // 0.3 to 1.0, to the nearest tenth

func (p *page) calibration(b *bench) {
	p.section("Confidence", "The share of the default pipeline's mentions that are exactly a labelled name, by their `confidence` to the\n"+
		"nearest tenth, with their number. These corpora label every type. twics-3k labels no hashtags, so its are left out.",
		"`confidence`", "wnut16 test", "tweebank test", "twics-3k")
	var columns [][confidenceBins]eval.Tally
	for _, posts := range [][]corpus.Post{b.read("ner/wnut16/test.conll"), b.read("ner/tweebank/test.conll"), b.topical} {
		columns = append(columns, calibrate(posts))
	}
	for bin := range confidenceBins {
		cells := []string{fmt.Sprintf("%.1f", float64(bin+3)/10)}
		for _, column := range columns {
			t := column[bin]
			cells = append(cells, fmt.Sprintf("%.0f (%d)", 100*float64(t.Right)/float64(max(1, t.Found)), t.Found))
		}
		p.row(cells...)
	}
}

func calibrate(posts []corpus.Post) (bins [confidenceBins]eval.Tally) {
	pipeline := must(ner.New(ner.Config{}))
	result := pipeline.Recognize(eval.Analyze(pipeline, posts))
	for i, post := range posts {
		for _, m := range result.Mentions(i) {
			text := post.Text[m.Start:m.End]
			if post.Tokens == nil && text[0] == '#' {
				continue
			}
			bin := &bins[max(0, int(10*m.Confidence+0.5)-3)]
			bin.Found++
			if slices.ContainsFunc(post.Spans, func(s corpus.Span) bool { return s.Start == m.Start && s.End == m.End }) ||
				slices.ContainsFunc(post.Strings, func(s string) bool { return strings.EqualFold(s, text) }) {
				bin.Right++
			}
		}
	}
	return bins
}
