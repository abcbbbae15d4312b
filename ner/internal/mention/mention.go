// Package mention decides which runs of tokens in a window of posts are names.
//
// A Window holds the posts and their segments. A Recognizer picks candidates among them and keeps
// some as mentions. Find then applies the rules that hold for every recogniser, and Summarize
// keeps what coreference needs.
//
// The order of the posts must not show in the result. So sums are of whole numbers, and ties go by hashes.
package mention

import (
	"slices"

	"hybridseg/ner/internal/entitytype"
)

// A Mention is a candidate that is taken for a name.
type Mention struct {
	Candidate
	Type       entitytype.ID
	Confidence float32
}

// Mentions holds some for each of a window's Posts. Those of one post do not overlap.
type Mentions [][]Mention

func (m Mentions) add(mention Mention) {
	m[mention.Post.index] = append(m[mention.Post.index], mention)
}

// A Recognizer finds the mentions in a window. It is safe for concurrent use.
type Recognizer interface {
	Recognize(w *Window) Mentions
}

// A Method is a recogniser, with its name and what it asks of the rest of the pipeline.
type Method struct {
	Name string
	Recognizer
	NeedsNouns bool // parts of speech, in Token.IsNoun
	NeedsJudge bool
	// Multilingual is set if it goes by a tagger's guesses. One that goes by the lexicon alone would
	// take every Hindi word for a name, so to it all but English is foreign.
	Multilingual bool
	// PostsAlone is set if a mention's type is to owe nothing to other posts.
	PostsAlone bool
}

// Methods lists every recogniser.
var Methods = []Method{
	{Name: "walk", Recognizer: Walk{}},
	{Name: "pos", Recognizer: POS{}, NeedsNouns: true},
	{Name: "tagger", Recognizer: Tagger{}, Multilingual: true, PostsAlone: true},
	{Name: "hybrid", Recognizer: Hybrid{}, Multilingual: true, NeedsJudge: true},
}

// Find returns each post's mentions in text order, until the window is loaded again.
func Find(w *Window, recognizer Recognizer) Mentions {
	mentions := recognizer.Recognize(w)
	countAccepted(w, mentions)
	spreadToForeign(w, mentions)
	addTaught(w, mentions)
	dropValues(w, mentions)
	addListed(w, mentions)
	for _, inPost := range mentions {
		slices.SortFunc(inPost, func(a, b Mention) int { return a.Start - b.Start })
	}
	return mentions
}
