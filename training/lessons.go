package training

import (
	"context"
	"slices"
	"unicode"

	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
)

// folds is how many further taggers are trained, each without a part of the posts. The judge must
// see the tagger's guesses on posts that it has not learned.
const folds = 4

func foldOf(text string) int { return int(wording(text) % folds) }

// lowerEvery is how often a post is also learned in lower case, as people often write.
const lowerEvery = 3

// namelessShare is how many of the teacher's posts without a name are learned. With all of them,
// the tagger misses more of the names that it has never met.
const namelessShare = 0.3

// knownShare is how many of the English posts that name a thing are also learned with known names.
const knownShare = 0.15

// lessons are the entity tagger's training data: the corpora's posts, and altered copies of some.
type lessons struct {
	*tagger.Dataset
	folds []int // of each example
}

func newLessons(reader *feature.Reader, sources []source, names *renamer) *lessons {
	l := &lessons{Dataset: tagger.NewDataset(tagger.SpanLabels(types))}
	copies := []struct {
		share    float64
		renaming bool
		alter    func(corpus.Post) corpus.Post
	}{
		{1.0 / lowerEvery, false, func(p corpus.Post) corpus.Post { return recased(p, unicode.ToLower) }},
		{0.03, false, func(p corpus.Post) corpus.Post { return recased(p, unicode.ToUpper) }},
		{0.5, true, func(p corpus.Post) corpus.Post { return renamed(p, names.listed) }},
		{0.35, true, func(p corpus.Post) corpus.Post { return untyped(renamed(p, names.unheardOf)) }},
		{0.12, true, func(p corpus.Post) corpus.Post { return untyped(names.cheer(p)) }},
	}
	for origin, s := range sources {
		if s.live {
			continue
		}
		for _, p := range s.posts {
			if s.thinned && len(p.Spans) == 0 && names.random.Float64() > namelessShare {
				continue
			}
			add := func(version corpus.Post) {
				l.Add(spanTokens(reader, version, origin, &s))
				l.folds = append(l.folds, foldOf(p.Text))
			}
			if add(p); !s.taught {
				add(p) // people's labels count twice
			}
			named := slices.ContainsFunc(p.Spans, func(s corpus.Span) bool { return p.Text[s.Start] != '@' })
			for _, c := range copies {
				if names.random.Float64() < c.share && (named || !c.renaming) {
					add(c.alter(p))
				}
			}
			hasThing := slices.ContainsFunc(p.Spans, func(s corpus.Span) bool { return p.Text[s.Start] != '@' && isThing(s.Type) })
			if hasThing && names.words != nil && names.random.Float64() < knownShare {
				add(renamed(p, names.known))
			}
		}
	}
	l.DropRare(2)
	return l
}

// train fits a tagger to all but one fold, or to everything if fold is none of them.
func (l *lessons) train(ctx context.Context, fold int) (*tagger.Model, error) {
	options := crfOptions
	options.LeastSpread = 7 // for a smaller table, which is faster
	options.Epochs, options.Refits, options.Margin = 6, 2, 0.5
	return tagger.TrainCRF(ctx, l.Select(func(i int) bool { return l.folds[i] != fold }), options)
}
