// Package segment splits a window of posts into phrases by HybridSeg (Li, Sun, Weng and He, 2015).
//
// The best split of a post has the highest sum of its segments' Stickiness, which rests on each
// phrase's probability: the lexicon's, mixed with what the window itself shows. Weigh does the
// lexicon's part, once for a post. Window.Split works only on the phrases that it has evidence on.
package segment

import (
	"fmt"
	"slices"

	"hybridseg/segment/lexicon"
)

// A Method says where local probabilities come from.
type Method string

// The methods.
const (
	Web   Method = "web"   // nowhere: the lexicon alone
	NGram Method = "ngram" // the window's own n-gram counts
	NER   Method = "ner"   // the votes of weak recognisers
	Iter  Method = "iter"  // their votes, then the segments of the round before
)

// Methods lists every method.
var Methods = []Method{Web, NGram, NER, Iter}

// Validate returns an error for an unknown method.
func (m Method) Validate() error {
	if !slices.Contains(Methods, m) {
		return fmt.Errorf("unknown segmenter %q: choose one of %v", m, Methods)
	}
	return nil
}

// lambda is the weight of the window's evidence against the lexicon's.
func (m Method) lambda() float64 {
	switch m {
	case NGram:
		return 0.1
	case NER, Iter:
		return 0.5
	}
	return 0
}

// A Word is one token of a post.
type Word struct {
	Hash       lexicon.Hash // 0 for a token that is in no segment, such as punctuation
	Joins      bool         // it can be in one segment with the word before
	Stickiness Rough        // set by Weigh
}

// A Known is a run of two or more joined words that the lexicon has.
type Known struct {
	Start      int32
	Len        uint8
	Stickiness Rough // set by Weigh
}

// MaxVoters is how many weak recognisers can vote.
const MaxVoters = 8

// A Vote marks up to lexicon.MaxWords joined words as a likely name.
type Vote struct {
	Start      int32
	Len        uint8
	Voters     uint8 // a bit for each recogniser that marks it
	Confidence uint8 // of 255: the best recogniser's probability that it is a name in this post
}

// A Post is the input to Split.
type Post struct {
	Words []Word
	Known []Known // ordered by start, then length
	Votes []Vote  // likewise
	// Silent posts are split, but are no evidence: a repeat of another, or in an unknown language.
	Silent bool
}

// A Segment is a run of a post's words.
type Segment struct {
	Start, Len int
	Phrase     int // index into Window.Phrases, or NoPhrase

	score score
}

// NoPhrase stands for every phrase on which the window has no evidence.
const NoPhrase = 0

// Score returns what it adds to a split: its stickiness, and under Iter the confidence in it.
func (s Segment) Score() float64 { return float64(s.score) / scoreSteps }

// Split segments a window, in the memory of the last. voters is the number of recognisers behind
// the posts' votes. Posts get the same segments in whatever order they come.
func (w *Window) Split(lex *lexicon.Lexicon, posts []Post, method Method, voters int) {
	w.reset(posts, method)
	w.gatherVotes(posts, method)
	if method == NGram {
		w.proposeRepeated(posts)
	}
	w.link(posts, method == Iter)
	w.lookUp(lex)
	switch method {
	case NGram:
		w.learnCollocations()
	case NER:
		w.learnVotes(voters)
	case Iter:
		w.learnVotes(voters)
		w.learnSureness()
	}
	w.restick()
	w.weighWords()
	w.choose()
	if method == Iter {
		w.feedBack()
	}
	w.settle()
}
