package segment

import (
	"iter"
	"slices"

	"hybridseg/segment/lexicon"
)

// A Phrase is a word or run of words that the window has evidence on, or a part of one.
type Phrase struct {
	lexicon.Entry
	Counts     // in the whole window
	Hash       lexicon.Hash
	Len        uint8
	proposed   bool    // it is a candidate wherever it occurs, even if the lexicon lacks it
	scored     bool    // its score is up to date
	Local      float64 // its probability by the window's evidence
	Stickiness float64

	head    int32         // the phrase without its last word
	tail    int32         // the phrase without its first word
	ballots [silent]int32 // its votes from posts of each standing, as indexes into Window.ballots
	rest    int32         // likewise, its counts in the rest of the window
	found   int32         // its occurrences in fresh posts
	bonus   float32       // what it scores beside its stickiness
	global  float64
}

// NoPhrase stands for every phrase on which the window has no evidence.
const NoPhrase = 0

// forgetPhrases makes room for about as many as unrelated posts with so many votes have.
func (w *Window) forgetPhrases(votes int) {
	w.Phrases = append(slices.Grow(w.Phrases[:0], votes*3/4), Phrase{Len: 1})
	w.ballots = append(slices.Grow(w.ballots[:0], votes*2/3), Counts{})
	w.index.Reset(votes / 2) // fewer, since it rounds up and is cleared whole
	w.index.Add(0)
}

// phrases yields every phrase with its index, after its parts.
func (w *Window) phrases() iter.Seq2[int, *Phrase] {
	return func(yield func(int, *Phrase) bool) {
		for id := NoPhrase + 1; id < len(w.Phrases); id++ {
			if !yield(id, &w.Phrases[id]) {
				return
			}
		}
	}
}

func (w *Window) findPhrase(h lexicon.Hash) int32 {
	id, _ := w.index.Find(uint64(h))
	return max(id, NoPhrase)
}

// addPhrase returns the index of the words' phrase, adding it and all its parts if it is new.
func (w *Window) addPhrase(words []Word) int32 {
	h, n := HashOf(words), len(words)
	if id := w.findPhrase(h); id != NoPhrase {
		return id
	}
	p := Phrase{Hash: h, Len: uint8(n)}
	if n > 1 {
		p.head, p.tail = w.addPhrase(words[:n-1]), w.addPhrase(words[1:])
	}
	w.Phrases = append(w.Phrases, p)
	return w.index.Add(uint64(h))
}

// Ends returns the indexes in Phrases of a phrase's first and last words.
func (w *Window) Ends(phrase int) (first, last int) {
	first, last = phrase, phrase
	for range w.Phrases[phrase].Len - 1 {
		first, last = int(w.Phrases[first].head), int(w.Phrases[last].tail)
	}
	return first, last
}

// setLocal changes the local probability of a phrase that has been scored.
func (w *Window) setLocal(p *Phrase, local float64) { p.Local, p.scored = local, local == p.Local }

// scorePhrases scores those that are new, or whose probability or a part's has changed.
func (w *Window) scorePhrases() {
	changed := make([]bool, len(w.Phrases))
	for id, p := range w.phrases() {
		if changed[id] = !p.scored || changed[p.head] || changed[p.tail]; changed[id] {
			p.Stickiness, p.scored = w.stickiness(p), true
			w.scores[id] = scoreOf(float32(p.Stickiness) + p.bonus)
		}
	}
}
