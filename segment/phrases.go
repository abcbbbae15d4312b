package segment

import (
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/segment/lexicon"
)

// A Phrase is a word or run of words that the window has evidence on, or a part of one.
type Phrase struct {
	lexicon.Entry
	Hash        lexicon.Hash
	Len         uint8
	Proposed    bool    // it is a candidate wherever it occurs, even if the lexicon lacks it
	stuck       bool    // Stickiness is up to date
	Occurrences int32   // in posts that are not silent
	Segments    int32   // the occurrences that came out as a segment
	backing     int32   // the votes for it, and for longer phrases that it begins or ends, each of 255
	Local       float64 // its probability by the window's evidence
	Stickiness  float64

	head     int32   // the phrase without its last word
	tail     int32   // the phrase without its first word
	ballot   int32   // one more than its index in Window.ballots, if voted on
	sureness float32 // the weighted mean confidence in it
	global   float64
}

// MeanVote returns how far, on average, recognisers take the phrase for a name or for the first or
// last word of one.
func (p *Phrase) MeanVote() float32 { return float32(p.backing) / float32(255*max(1, p.Occurrences)) }

// A Window is a set of posts with their best splits. The zero Window is ready to Split.
type Window struct {
	Phrases []Phrase // the first is NoPhrase
	Rounds  int      // of feedback

	lambda  float64
	index   intern.Table // numbers Phrases
	ballots []ballot
	changed []bool // by the last restick
	coming  []uint // hashes to prefetch
	lattice
}

func (w *Window) reset(posts []Post, method Method) {
	votes := 0
	for _, p := range posts {
		votes += len(p.Votes)
	}
	phrases, ballots := votes*3/4, votes*5/9 // a little more than they come to among unrelated posts
	w.Rounds, w.lambda, w.ballots = 0, method.lambda(), slices.Grow(w.ballots[:0], ballots)
	w.index.Reset(votes / 2) // fewer, since it rounds up and is cleared whole
	w.Phrases = append(slices.Grow(w.Phrases[:0], phrases), Phrase{Len: 1, stuck: true})
	w.index.Add(0)
}

// HashOf returns the hash of the phrase that the words make.
func HashOf(words []Word) (h lexicon.Hash) {
	for _, word := range words {
		h = h.Then(word.Hash)
	}
	return h
}

func (w *Window) find(h lexicon.Hash) int32 {
	id, _ := w.index.Find(uint64(h))
	return max(id, NoPhrase)
}

// intern returns the index of the phrase with hash h, adding it and all its parts if it is new.
func (w *Window) intern(h lexicon.Hash, words []Word) int32 {
	if id := w.find(h); id != NoPhrase {
		return id
	}
	n := len(words)
	p := Phrase{Hash: h, Len: uint8(n)}
	if n > 1 {
		p.head, p.tail = w.intern(HashOf(words[:n-1]), words[:n-1]), w.intern(HashOf(words[1:]), words[1:])
	}
	w.Phrases = append(w.Phrases, p)
	return w.index.Add(uint64(h))
}

// lookUp gives every phrase its global probability.
func (w *Window) lookUp(lex *lexicon.Lexicon) {
	const together = 64
	for from := 1; from < len(w.Phrases); from += together {
		some := w.Phrases[from:min(from+together, len(w.Phrases))]
		words, longer := make([]lexicon.Hash, 0, together), make([]lexicon.Hash, 0, together)
		for i := range some {
			if some[i].Len == 1 {
				words = append(words, some[i].Hash)
			} else {
				longer = append(longer, some[i].Hash)
			}
		}
		lex.PrefetchWords(words)
		lex.PrefetchPhrases(longer)
		for i := range some {
			p := &some[i]
			p.Entry = lex.Entry(p.Hash, int(p.Len))
			if p.global = counted(p.Entry); p.Len > 1 && !p.Known() {
				_, last := w.Ends(from + i)
				p.global = byChance(w.Phrases[p.head].global, w.Phrases[last].global)
			}
		}
	}
}

// Ends returns the indexes in Phrases of a phrase's first and last words.
func (w *Window) Ends(phrase int) (first, last int) {
	first, last = phrase, phrase
	for range w.Phrases[phrase].Len - 1 {
		first, last = int(w.Phrases[first].head), int(w.Phrases[last].tail)
	}
	return first, last
}

func (w *Window) probability(p *Phrase) float64 { return (1-w.lambda)*p.global + w.lambda*p.Local }

// restick computes the stickiness of the phrases whose probability, or a part's, has changed.
func (w *Window) restick() {
	w.changed = slab.Zeros(w.changed, len(w.Phrases))
	for i := range w.Phrases { // parts come before their phrase
		if p := &w.Phrases[i]; !p.stuck || w.changed[p.head] || w.changed[p.tail] {
			w.stick(p)
			w.changed[i], w.pulls[i] = true, scoreOf(float32(p.Stickiness)+float32(surenessWeight*p.sureness))
		}
	}
}

// stick computes a phrase's stickiness from its probability and its parts'.
func (w *Window) stick(p *Phrase) {
	var room [lexicon.MaxWords - 1]float64
	cuts := room[:p.Len-1]
	head, tail := p, p
	for i := range cuts {
		head = &w.Phrases[head.head]
		cuts[len(cuts)-1-i] = w.probability(head)
	}
	for i := range cuts {
		tail = &w.Phrases[tail.tail]
		cuts[i] *= w.probability(tail)
	}
	p.Stickiness, p.stuck = Stickiness(int(p.Len), p.Prior(), SCP(w.probability(p), cuts)), true
}
