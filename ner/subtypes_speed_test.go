package ner

import (
	"os"
	"path/filepath"
	"testing"

	"hybridseg/ner/corpus"
	"hybridseg/ner/internal/subtyping"
)

// BenchmarkSubtypes times a window of varied posts, which has the most entities for its size.
func BenchmarkSubtypes(b *testing.B) {
	data := os.Getenv("HYBRIDSEG_DATA")
	if data == "" {
		b.Skip("set HYBRIDSEG_DATA to the data folder")
	}
	posts, err := corpus.ReadFile(filepath.Join(data, "ner/wnut17/train.conll"))
	if err != nil {
		b.Fatal(err)
	}
	p, err := New(Config{})
	if err != nil {
		b.Fatal(err)
	}
	var window []*Analysis
	for _, post := range posts {
		window = append(window, p.Analyze(post.Text, ""))
	}
	result := p.Recognize(window)
	for name, step := range map[string]func(){
		"alone":       func() { p.subtypes.Labels(result.resolution) },
		"with-window": func() { p.Recognize(window) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p.subtypes = subtyping.Labeller{Typer: p.subtypes.Typer, Lexicon: p.subtypes.Lexicon} // with an empty cache
				step()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(posts)), "ns/post")
		})
	}
}
