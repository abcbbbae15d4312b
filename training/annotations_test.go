package training

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/subtype"
	"hybridseg/ner/syntax"
)

// The benchmarks here give the figures of docs/annotations.md.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataPath(b *testing.B, name string) string {
	b.Helper()
	data := os.Getenv("HYBRIDSEG_DATA")
	if data == "" {
		b.Skip("set HYBRIDSEG_DATA to the data folder")
	}
	return filepath.Join(data, name)
}

// A spanTally counts spans.
type spanTally struct{ right, found, wanted float64 }

func (t *spanTally) add(p corpus.Post, found corpus.Span) {
	if t.found++; slices.Contains(p.Spans, found) {
		t.right++
	}
}

func (t *spanTally) f1() float64 { return 200 * t.right / (t.found + t.wanted) }

// covering returns the first of spans that overlaps a token of the corpus.
func covering(spans []syntax.Span, token corpus.Span) syntax.Span {
	if at := slices.IndexFunc(spans, func(s syntax.Span) bool { return s.Start < token.End && token.Start < s.End }); at >= 0 {
		return spans[at]
	}
	return syntax.Span{}
}

// scoreParser returns the share of the corpus's tokens whose tag is right, if it is a part of
// speech and if it is a chunk's, and the F1 of whole chunks.
func scoreParser(parser *syntax.Parser, posts []corpus.Post) (tags, chunkTags, chunks float64) {
	reader := feature.NewReader(must(ner.ShippedLexicon()), nil, nil)
	var post feature.Post
	var tokens float64
	var tally spanTally
	for _, p := range posts {
		reader.Read(&post, p.Text)
		parse := parser.Parse(&post)
		for _, token := range p.Tokens {
			if tokens++; covering(parse.Tokens, token).Tag == token.Type {
				tags++
			}
			label := "O"
			if chunk := covering(parse.Chunks, token); chunk.Tag != "" && chunk.Start >= token.Start {
				label = "B-" + chunk.Tag
			} else if chunk.Tag != "" {
				label = "I-" + chunk.Tag
			}
			if label == token.Type {
				chunkTags++
			}
		}
		tally.wanted += float64(len(p.Spans))
		for _, chunk := range parse.Chunks {
			tally.add(p, corpus.Span{Start: chunk.Start, End: chunk.End, Type: chunk.Tag})
		}
	}
	return 100 * tags / tokens, 100 * chunkTags / tokens, tally.f1()
}

func BenchmarkAnnotationsPOS(b *testing.B) {
	accuracy, _, _ := scoreParser(must(ner.ShippedParser()), must(corpus.ReadFile(dataPath(b, "pos/ark/daily547.conll"))))
	b.ReportMetric(accuracy, "accuracy")
}

func BenchmarkAnnotationsChunks(b *testing.B) {
	_, accuracy, f1 := scoreParser(must(ner.ShippedParser()), must(corpus.ReadFile(dataPath(b, "chunk/ritter11/test.conll"))))
	b.ReportMetric(accuracy, "accuracy")
	b.ReportMetric(f1, "F1")
}

// BenchmarkAnnotationsCapitals scores each of the corpus's folds by a classifier of the others.
func BenchmarkAnnotationsCapitals(b *testing.B) {
	posts := must(readCased(dataPath(b, "")))
	reader := feature.NewReader(must(ner.ShippedLexicon()), nil, nil)
	var post feature.Post
	right := map[string]float64{}
	for _, fold := range []string{"1", "2", "3", "4"} {
		classifier := must(trainCapitals(b.Context(), reader, slices.DeleteFunc(slices.Clone(posts), func(p casedPost) bool { return p.fold == fold })))
		for _, p := range posts {
			reader.Read(&post, p.text)
			answers := map[string]bool{"classifier": syntax.IsInformative(classifier, &post), "rule": post.Style == feature.Normal, "majority": true}
			for method, answer := range answers {
				if p.fold == fold && answer == p.informative {
					right[method]++
				}
			}
		}
	}
	for method, count := range right {
		b.ReportMetric(100*count/float64(len(posts)), method)
	}
}

// corpusType names a mention's type and subtype as Ritter's corpus would.
func corpusType(result *ner.Result, m ner.Mention) string {
	labels := subtype.Within(m.Type)
	at := slices.IndexFunc(labels, func(l subtype.Label) bool { return l.Subtype() == result.Subtype(m) })
	return subtype.CorpusNames[labels[at]]
}

// BenchmarkAnnotationsTenTypes scores what the default pipeline shows, with the posts as one window.
func BenchmarkAnnotationsTenTypes(b *testing.B) {
	posts := must(corpus.ReadFile(dataPath(b, "ner/wnut16/test.conll")))
	result := recognizeAll(must(ner.New(ner.Config{})), posts)
	var typed, refined spanTally
	var spans float64
	for i, p := range posts {
		typed.wanted += float64(len(p.Spans))
		for _, m := range result.Mentions(i) {
			found := corpus.Span{Start: m.Start, End: m.End, Type: corpusType(result, m)}
			typed.add(p, found)
			if !slices.ContainsFunc(p.Spans, func(s corpus.Span) bool { return s.Start == m.Start && s.End == m.End }) {
				continue
			}
			if spans++; result.Subtype(m) != "" {
				refined.add(p, found)
			}
		}
	}
	b.ReportMetric(typed.f1(), "F1")
	b.ReportMetric(200*spans/(typed.found+typed.wanted), "untyped-F1")
	b.ReportMetric(100*refined.right/refined.found, "subtype-precision")
}
