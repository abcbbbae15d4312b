package segment

import (
	"math"
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
)

// A Phrase is a word or run of words that the window holds.
type Phrase struct {
	lexicon.Entry
	Hash        lexicon.Hash
	Len         uint8
	Proposed    bool    // the window has local evidence on it
	Occurrences int32   // in posts that are not silent
	Segments    int32   // the occurrences that came out as a segment
	Local       float64 // its probability by the window's evidence
	Stickiness  float64

	stuck    bool  // Stickiness is up to date
	head     int32 // the phrase without its last word
	tail     int32 // the phrase without its first word
	backing  int32 // the votes for it, and for longer phrases that it begins or ends, each of 255
	ballot   int32 // index into Window.ballots, if voted on
	global   float64
	sureness float64 // the weighted mean confidence in it, once feedback has begun
}

// Backing returns how far, on average, recognisers take the phrase for a name or for the first or
// last word of one.
func (p *Phrase) Backing() float32 { return float32(p.backing) / float32(255*max(1, p.Occurrences)) }

// A Window is a set of posts with their best splits.
type Window struct {
	Phrases []Phrase
	Rounds  int // of feedback

	lambda  float64 // the weight of the window's evidence against the lexicon's
	lexicon *lexicon.Lexicon
	index   intern.Table
	ballots []ballot
	edges   []edge
	starts  []int // of each post's edges, and their end

	// What each edge reads or counts stands beside Phrases, in arrays small enough to stay in the cache.
	uses     []use
	pulls    []float64 // what each phrase adds to a split's score
	segments []int32
}

type use struct {
	occurrences int32
	proposed    bool
	leads       bool // a proposed phrase starts with it
}

func newWindow(lex *lexicon.Lexicon, posts []Post) *Window {
	words := 0
	for _, p := range posts {
		words += len(p.Words)
	}
	phrases := min(2*words, int(8*math.Pow(float64(words), 0.75))) // Heaps' law; it spares most copying
	return &Window{
		Phrases: make([]Phrase, 0, phrases), uses: make([]use, 0, phrases), lexicon: lex, index: intern.New(phrases),
		edges: make([]edge, 0, words*3/2), starts: make([]int, 1, len(posts)+1),
	}
}

// rarest is the probability of a word that the lexicon has not counted: under one in its corpus.
const rarest = 1e-8

// HashOf returns the hash of the phrase that the words make.
func HashOf(words []Word) (h lexicon.Hash) {
	for _, word := range words {
		h = h.Then(word.Hash)
	}
	return h
}

// intern returns the index of the phrase with hash h, adding it and all its parts if it is new.
func (w *Window) intern(h lexicon.Hash, words []Word) int32 {
	if id, known := w.index.Find(uint64(h)); known {
		return id
	}
	n := len(words)
	p := Phrase{Hash: h, Len: uint8(n)}
	if n > 1 {
		p.head, p.tail = w.intern(HashOf(words[:n-1]), words[:n-1]), w.intern(HashOf(words[1:]), words[1:])
	}
	w.Phrases, w.uses = append(w.Phrases, p), append(w.uses, use{})
	return w.index.Add(uint64(h))
}

// lookUp gives every phrase its global probability.
func (w *Window) lookUp() {
	const together = 64
	for some := range slices.Chunk(w.Phrases, together) {
		for i := range some {
			w.lexicon.Prefetch(some[i].Hash, int(some[i].Len))
		}
		for i := range some {
			if p := &some[i]; p.Len == 1 {
				p.Entry = w.lexicon.Word(p.Hash).Entry
			} else {
				p.Entry = w.lexicon.Phrase(p.Hash)
			}
		}
	}
	for i := range w.Phrases {
		switch p := &w.Phrases[i]; {
		case p.Frequency > 0:
			p.global = p.Frequency.Probability()
		case p.Len == 1 || p.Lists != 0 || p.Keyphraseness != 0:
			p.global = rarest
		default: // as if its last word came by chance
			_, last := w.Ends(i)
			p.global = min(rarest, w.Phrases[p.head].global*w.Phrases[last].global)
		}
	}
}

// Ends returns the indexes in Phrases of a phrase's first and last words.
func (w *Window) Ends(phrase int) (first, last int) {
	for first, last = phrase, phrase; w.Phrases[first].Len > 1; {
		first, last = int(w.Phrases[first].head), int(w.Phrases[last].tail)
	}
	return first, last
}

// propose makes a phrase a candidate wherever it occurs, whether or not the lexicon knows it.
func (w *Window) propose(id int32) {
	p := &w.Phrases[id]
	p.Proposed, w.uses[id].proposed = true, true
	for ; p.Len > 1; p = &w.Phrases[p.head] {
		w.uses[p.head].leads = true
	}
}

func (w *Window) probability(p *Phrase) float64 { return (1-w.lambda)*p.global + w.lambda*p.Local }

// restick computes the stickiness of the phrases whose probability, or a part's, has changed.
func (w *Window) restick() {
	for i := range w.Phrases { // parts come before their phrase
		p := &w.Phrases[i]
		p.stuck = p.stuck && (p.Len == 1 || w.Phrases[p.head].stuck && w.Phrases[p.tail].stuck)
	}
	for i := range w.Phrases {
		if p := &w.Phrases[i]; !p.stuck {
			w.stick(p)
			w.updatePull(int32(i))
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
	p.Stickiness, p.stuck = Stickiness(int(p.Len), p.Q(), SCP(w.probability(p), cuts)), true
}

func (w *Window) updatePull(id int32) {
	p := &w.Phrases[id]
	w.pulls[id] = p.Stickiness + float64(surenessWeight*p.sureness)
}
