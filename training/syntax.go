package training

import (
	"context"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/syntax"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// trainParser fits the chunker, to the tags that pos gives, and the classifier of capitals.
func trainParser(ctx context.Context, data string, lex *lexicon.Lexicon, pos *tagger.Model) (*syntax.Parser, error) {
	reader := feature.NewReader(lex, nil, nil)
	chunked, err := corpus.ReadFile(filepath.Join(data, "chunk/ritter11/train.conll"))
	if err != nil {
		return nil, err
	}
	cased, err := readCased(data)
	if err != nil {
		return nil, err
	}
	parser := &syntax.Parser{POS: pos}
	if parser.Chunker, err = trainChunker(ctx, reader, pos, chunked); err != nil {
		return nil, err
	}
	parser.Capitals, err = trainCapitals(ctx, reader, cased)
	return parser, err
}

var chunkTypes = []string{"NP", "VP", "PP", "ADVP", "ADJP", "INTJ", "PRT", "SBAR", "CONJP"}

func trainChunker(ctx context.Context, reader *feature.Reader, pos *tagger.Model, posts []corpus.Post) (*tagger.Model, error) {
	data := tagger.NewDataset(tagger.SpanLabels(chunkTypes))
	var post feature.Post
	for _, p := range posts {
		reader.Read(&post, p.Text)
		tags := syntax.Tags(pos, &post)
		tokens := make([]tagger.Token, len(post.Tokens))
		previous := -1
		for i, t := range post.Tokens {
			label := 0
			at := slices.IndexFunc(p.Spans, func(s corpus.Span) bool { return s.Start < int(t.End) && int(t.Start) < s.End })
			if at >= 0 {
				label = tagger.Begin(slices.Index(chunkTypes, p.Spans[at].Type))
			}
			if at >= 0 && at == previous {
				label++
			}
			tokens[i], previous = tagger.Token{Features: syntax.AppendChunkFeatures(nil, &post, tags, i), Labels: []uint8{uint8(label)}}, at
		}
		data.Add(tokens)
	}
	return tagger.TrainCRF(ctx, data, tagger.Options{Epochs: 15, Seed: 1, Rate: 0.03, Dropout: 0.1, Decay: 0.002})
}

// A casedPost is labelled by whether its capitals are informative.
type casedPost struct {
	text, fold  string
	informative bool
}

func readCased(data string) ([]casedPost, error) {
	path := filepath.Join(data, "cap/ritter11-tcap.tsv")
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var posts []casedPost
	for line := range strings.Lines(string(file)) {
		cells := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if len(cells) < 3 {
			return nil, fmt.Errorf("%s: line %d: want a label, a fold and a post", path, len(posts)+1)
		}
		posts = append(posts, casedPost{html.UnescapeString(cells[2]), cells[1], cells[0] == "1"})
	}
	return posts, nil
}

func trainCapitals(ctx context.Context, reader *feature.Reader, posts []casedPost) (*tagger.Model, error) {
	data := tagger.NewDataset(syntax.CapitalsLabels)
	var post feature.Post
	for _, p := range posts {
		reader.Read(&post, p.text)
		label := uint8(0)
		if p.informative {
			label = 1
		}
		data.Add([]tagger.Token{{Features: syntax.CapitalsFeatures(&post), Labels: []uint8{label}}})
	}
	return tagger.TrainCRF(ctx, data, tagger.Options{Epochs: 20, Seed: 1, Rate: 0.1, Decay: 0.002})
}
