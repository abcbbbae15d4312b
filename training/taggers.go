package training

import (
	"context"
	"slices"

	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/token"
)

var crfOptions = tagger.Options{Epochs: 5, Seed: 1, Rate: 0.025, Dropout: 0.12, Decay: 0.002}

// spanTokens labels a post's tokens for the shipped entity tagger.
func spanTokens(reader *feature.Reader, p corpus.Post, origin int, from *source) []tagger.Token {
	scheme := tagScheme{
		types: types, meanings: func(label string) []string { return typesOf[label] }, unlabelled: from.unlabelled, edited: from.edited, wide: true,
	}
	return scheme.tokens(reader, p, origin)
}

// A tagScheme turns a corpus's labels into a tagger's.
type tagScheme struct {
	types      []string
	meanings   func(label string) []string // the types that a label may stand for; none if it marks no name
	unlabelled []string                    // types that the corpus passes over
	edited     bool                        // its names of those types have capitals
	wide       bool                        // with the wide features
}

// onlySource is the origin of posts that are not pooled with another corpus's.
const onlySource = -1

func (s tagScheme) labels(kinds []string, inside int) (labels []uint8) {
	for _, kind := range kinds {
		labels = append(labels, uint8(tagger.Begin(slices.Index(s.types, kind))+inside))
	}
	return labels
}

// tokens labels a post's tokens. Handles are never names, whatever a corpus says.
func (s tagScheme) tokens(reader *feature.Reader, p corpus.Post, origin int) []tagger.Token {
	var post feature.Post
	reader.Read(&post, p.Text)
	outside := slices.Concat([]uint8{0}, s.labels(s.unlabelled, 0), s.labels(s.unlabelled, 1))
	tokens := make([]tagger.Token, len(post.Tokens))
	spans, inside, features := p.Spans, 0, make([]tagger.Feature, 0, 96*len(tokens))
	for i, t := range post.Tokens {
		from := len(features)
		if features = post.AppendFeatures(features, i); s.wide {
			features = post.AppendWideFeatures(features, i)
		}
		if origin != onlySource {
			features = append(features, feature.Source(origin, post.Words[i]))
		}
		tokens[i] = tagger.Token{Features: features[from:], Labels: outside}
		for len(spans) > 0 && spans[0].End <= int(t.Start) {
			spans, inside = spans[1:], 0
		}
		switch {
		case t.Kind == token.Handle || t.Kind == token.Link:
			tokens[i].Labels, inside = outside[:1], 0
		case len(spans) == 0 || spans[0].Start >= int(t.End):
			if s.edited && post.Words[i].Case <= feature.Lower {
				tokens[i].Labels = outside[:1]
			}
		case spans[0].Type == doubtful:
			tokens[i].Labels = slices.Concat(outside[:1], s.labels(s.types, 0), s.labels(s.types, 1))
		case s.meanings(spans[0].Type) != nil:
			tokens[i].Labels, inside = s.labels(s.meanings(spans[0].Type), inside), 1
		}
	}
	return tokens
}

// trainPOS fits the part-of-speech tagger to the ARK corpus.
func trainPOS(ctx context.Context, reader *feature.Reader, posts []corpus.Post) (*tagger.Model, error) {
	var tags []string
	for _, p := range posts {
		for _, t := range p.Tokens {
			tags = append(tags, t.Type)
		}
	}
	slices.Sort(tags)
	tags = slices.Compact(tags)
	data := tagger.NewDataset(tags)
	var post feature.Post
	for _, p := range posts {
		reader.Read(&post, p.Text)
		tokens := make([]tagger.Token, len(post.Tokens))
		for i, t := range post.Tokens {
			gold := p.Tokens[slices.IndexFunc(p.Tokens, func(s corpus.Span) bool { return int(t.Start) < s.End })]
			tokens[i] = tagger.Token{Features: post.AppendFeatures(nil, i), Labels: []uint8{uint8(slices.Index(tags, gold.Type))}}
		}
		data.Add(tokens)
	}
	options := crfOptions
	options.Epochs, options.Rate = 12, 0.1
	return tagger.TrainCRF(ctx, data, options)
}
