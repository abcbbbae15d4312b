package ner_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"hybridseg/ner"
)

// stream reads the texts of the gzipped JSON lines that HYBRIDSEG_BENCH_POSTS names.
func stream(b *testing.B) (texts []string) {
	file, err := os.ReadFile(os.Getenv("HYBRIDSEG_BENCH_POSTS"))
	if err != nil {
		b.Skip("HYBRIDSEG_BENCH_POSTS names no file of posts")
	}
	plain, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		b.Fatal(err)
	}
	for lines := bufio.NewScanner(plain); lines.Scan(); {
		var post struct{ Text string }
		if err := json.Unmarshal(lines.Bytes(), &post); err != nil {
			b.Fatal(err)
		}
		texts = append(texts, post.Text)
	}
	return texts
}

func BenchmarkAnalyze(b *testing.B) {
	texts := stream(b)
	for b.Loop() {
		analyze(pipeline(b, ner.Config{}), texts) // a new pipeline, so that its cache starts cold
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(texts)), "µs/post")
}

func BenchmarkRecognize(b *testing.B) {
	p := pipeline(b, ner.Config{})
	analyses := analyze(p, stream(b))
	for b.Loop() {
		for window := range slices.Chunk(analyses, 2000) {
			p.Recognize(window)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(analyses)), "µs/post")
}
