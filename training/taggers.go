package training

import (
	"context"
	"slices"

	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/token"
)

var crfOptions = tagger.Options{Epochs: 7, Seed: 1, Rate: 0.025, Dropout: 0.12, Decay: 0.002}

// spanTokens labels a post's tokens for the entity tagger. Handles are never names, whatever a corpus says.
func spanTokens(reader *feature.Reader, p corpus.Post, origin int, unlabelled []string) []tagger.Token {
	var post feature.Post
	reader.Read(&post, p.Text)
	labelsOf := func(kinds []string, inside int) (labels []uint8) {
		for _, kind := range kinds {
			labels = append(labels, uint8(tagger.Begin(slices.Index(types, kind))+inside))
		}
		return labels
	}
	outside := slices.Concat([]uint8{0}, labelsOf(unlabelled, 0), labelsOf(unlabelled, 1))
	tokens := make([]tagger.Token, len(post.Tokens))
	previous := -1
	for i, t := range post.Tokens {
		tokens[i] = tagger.Token{Features: append(post.AppendFeatures(nil, i), feature.Source(origin, post.Words[i])), Labels: outside}
		at := slices.IndexFunc(p.Spans, func(s corpus.Span) bool { return s.Start < int(t.End) && int(t.Start) < s.End })
		switch {
		case t.Kind == token.Handle || t.Kind == token.Link:
			tokens[i].Labels, at = outside[:1], -1
		case at >= 0 && at == previous:
			tokens[i].Labels = labelsOf(typesOf[p.Spans[at].Type], 1)
		case at >= 0:
			tokens[i].Labels = labelsOf(typesOf[p.Spans[at].Type], 0)
		}
		previous = at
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
