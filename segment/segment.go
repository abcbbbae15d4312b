package segment

import (
	"fmt"
	"slices"

	"hybridseg/internal/intern"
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

// lambda is the weight of the local context against the global one.
func (m Method) lambda() float64 {
	switch m {
	case NGram:
		return 0.1
	case NER, Iter:
		return 0.5
	}
	return 0
}

// A Window is a set of posts with their best splits. The zero Window is ready to Split.
type Window struct {
	// Rest, if set, gives the counts of the window's other posts, which were split before.
	Rest func(lexicon.Hash) (Counts, bool)
	// MaxRounds is the most times that Iter splits the posts: DefaultRounds if 0, and 1 for no feedback.
	MaxRounds int

	Phrases []Phrase // the first is NoPhrase
	Rounds  int      // of feedback, which follow the first split

	lambda  float64
	index   intern.Table // numbers Phrases by their hashes
	ballots []Counts     // the first is noBallot
	census  census
	lattice
}

// Split segments a window, in the memory of the last. voters is the number of recognisers behind
// the posts' votes. Posts get the same segments in whatever order they come.
func (w *Window) Split(lex *lexicon.Lexicon, posts []Post, method Method, voters int) {
	w.Rounds, w.lambda = 0, method.lambda()
	w.findCandidates(posts, method)
	w.learnFromLexicon(lex)
	switch method {
	case Web:
		w.segment()
	case NGram:
		w.learnFromNGrams()
		w.segment()
	case NER:
		w.learnFromVotes(voters)
		w.segment()
	case Iter:
		w.hybridSegIter(voters)
	}
	w.markSegments()
}

// segment splits every post under the present probabilities.
func (w *Window) segment() {
	w.scorePhrases()
	w.findBestSplit()
	w.addUpSegments()
}
