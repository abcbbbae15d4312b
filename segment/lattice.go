package segment

import (
	"iter"
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
)

// An edge is a candidate segment at one place. A post's edges are ordered by start, then length,
// and each of its words has one of length 1.
type edge struct {
	phrase     int32 // noPhrase for a word that is in no segment
	len        uint8
	confidence uint8
	chosen     bool
}

const noPhrase = -1

// link finds each post's candidates: its words, and the phrases that are known or proposed.
func (w *Window) link(posts []Post, withConfidence bool) {
	for _, post := range posts {
		for i, word := range post.Words {
			if w.index.Prefetch(uint64(word.Hash)); i > 0 && word.Joins {
				w.index.Prefetch(uint64(post.Words[i-1].Hash.Then(word.Hash)))
			}
		}
		var votes []Vote
		if withConfidence {
			votes = post.Votes
		}
		for start, first := range post.Words {
			if first.Hash == 0 {
				w.edges = append(w.edges, edge{phrase: noPhrase, len: 1})
				continue
			}
			var h lexicon.Hash
			leads := false
			for n := 1; n == 1 || (leads || first.Known>>n != 0) && start+n <= len(post.Words) && post.Words[start+n-1].Joins; n++ {
				h = h.Then(post.Words[start+n-1].Hash)
				known := n == 1 || first.Known>>n&1 != 0
				id, found := w.index.Find(uint64(h))
				if !found && known {
					id, found = w.intern(h, post.Words[start:start+n]), true
				}
				leads = found && w.uses[id].leads
				if !known && (!found || !w.uses[id].proposed) {
					continue
				}
				e := edge{phrase: id, len: uint8(n)}
				for len(votes) > 0 && (int(votes[0].Start) < start || int(votes[0].Start) == start && votes[0].Len <= e.len) {
					if int(votes[0].Start) == start && votes[0].Len == e.len {
						e.confidence = votes[0].Confidence
					}
					votes = votes[1:]
				}
				w.edges = append(w.edges, e)
				if !post.Silent {
					w.uses[id].occurrences++
				}
			}
		}
		w.starts = append(w.starts, len(w.edges))
	}
	for i, u := range w.uses {
		w.Phrases[i].Occurrences = u.occurrences
	}
	w.uses, w.index = nil, intern.Table{}
	w.pulls, w.segments = make([]float64, len(w.Phrases)), make([]int32, len(w.Phrases))
}

// Once each word is a known name, stickiness alone cannot tell "Donald Trump" from "Trump Putin".
// So under Iter a segment also scores for a recogniser's confidence in it.
const (
	confidenceWeight = 6.0 // in this post
	surenessWeight   = 6.0 // over the whole window
)

func (w *Window) score(e edge) float64 {
	return w.pulls[e.phrase] + float64(confidenceWeight/255*float64(e.confidence))
}

// split finds the best split of every post under the present probabilities.
func (w *Window) split(posts []Post) {
	w.restick()
	clear(w.segments)
	var steps []step
	for i, post := range posts {
		steps = slices.Grow(steps[:0], len(post.Words)+1)[:len(post.Words)+1]
		w.splitPost(w.edges[w.starts[i]:w.starts[i+1]], steps, post.Silent)
	}
	for i, count := range w.segments {
		w.Phrases[i].Segments = count
	}
}

// A step is the best way on from a word to the end of its post.
type step struct {
	score float64
	edge  int
}

func (w *Window) splitPost(edges []edge, steps []step, silent bool) {
	at := len(steps) - 1
	steps[at] = step{}
	best := step{score: -1}
	for i := len(edges) - 1; i >= 0; i-- {
		e := &edges[i]
		e.chosen = false
		score := steps[at-1+int(e.len)].score
		if e.phrase != noPhrase {
			score += w.score(*e)
		}
		if score >= best.score {
			best = step{score, i}
		}
		if e.len == 1 {
			at--
			steps[at], best = best, step{score: -1}
		}
	}
	for at < len(steps)-1 {
		e := &edges[steps[at].edge]
		e.chosen = true
		if e.phrase != noPhrase && !silent {
			w.segments[e.phrase]++
		}
		at += int(e.len)
	}
}

// Segments yields a post's best split, in order.
func (w *Window) Segments(post int) iter.Seq[Segment] { return w.walk(post, false) }

// Candidates yields every segment that a post's split could have used.
func (w *Window) Candidates(post int) iter.Seq[Segment] { return w.walk(post, true) }

func (w *Window) walk(post int, all bool) iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		start := -1
		for _, e := range w.edges[w.starts[post]:w.starts[post+1]] {
			if e.len == 1 {
				start++
			}
			if (all || e.chosen) && e.phrase != noPhrase && !yield(Segment{start, int(e.len), int(e.phrase), w.score(e)}) {
				return
			}
		}
	}
}
