package analysis

import (
	"slices"
	"sync"

	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
)

// A Tagger guesses at the names in one post. It is safe for concurrent use.
type Tagger interface {
	// AppendSpans appends each span that is at least as likely as least, by start and then type.
	AppendSpans(spans []tagger.Span, text *feature.Post, least float32) []tagger.Span
}

// leastGuess is the lowest probability worth keeping: a window can make a name of such a span.
const leastGuess = 0.012

// A SequenceTagger is a Tagger that labels each token by a model of package tagger.
type SequenceTagger struct {
	Reader *feature.Reader
	Model  *tagger.Model
}

// AppendSpans needs a model over tagger.SpanLabels.
func (t *SequenceTagger) AppendSpans(spans []tagger.Span, text *feature.Post, least float32) []tagger.Span {
	return t.Reader.SpansByLine(spans, text, func(spans []tagger.Span, text *feature.Post) []tagger.Span {
		lattice := t.infer(text)
		defer lattices.Put(lattice)
		return t.Model.Spans(spans, lattice, least)
	})
}

// markNouns needs a model over the ARK tag set.
func (t *SequenceTagger) markNouns(tokens []Token, text *feature.Post) {
	lattice := t.infer(text)
	defer lattices.Put(lattice)
	for i, label := range t.Model.Best(nil, lattice) {
		tokens[i].flags |= flagIf(slices.Contains([]string{"N", "^", "$"}, t.Model.Labels()[label]), nounFlag)
	}
}

var lattices = sync.Pool{New: func() any { return &tagger.Lattice{} }}

func (t *SequenceTagger) infer(text *feature.Post) *tagger.Lattice {
	lattice := lattices.Get().(*tagger.Lattice)
	t.Model.Infer(lattice, t.Reader.Score(text, t.Model))
	return lattice
}
