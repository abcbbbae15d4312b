package segment

import (
	"iter"

	"hybridseg/internal/slab"
)

// A score is whole, so that a sum of them is exact.
type score int32

const scoreSteps = 1 << 22

func scoreOf(x float32) score { return score(x * scoreSteps) }

// A lattice holds the candidates of all a window's posts, one post after another. A split is a set
// of edges that do not overlap, and every word that they leave stands alone. So the best split is
// the set that gains most over its words, and one pass over the edges finds it for every post.
type lattice struct {
	nodes  []node
	edges  []edge  // ordered by start, then length
	bounds []bound // of each post, and their end

	// What is read or counted for each candidate stands beside Phrases, small enough to stay in the cache.
	pulls  []score // what a phrase adds to a split, wherever it occurs
	counts []int32
	best   []int64 // the most that the edges from each one on can gain
}

// A node is a token.
type node struct {
	phrase  int32
	own     score // what it adds beside its phrase's pull
	segment int32 // one more than the index of the chosen edge that starts here, or one of the below
}

const (
	alone = -iota
	inside
	noWord
)

// An edge is a candidate of several words.
type edge struct {
	start, phrase int32
	own, words    score // the second is what its words would add alone
	next          int32 // the first edge that starts after it
	len           uint8
	evidence      int8 // 0 in a silent post, or else 1
}

type bound struct{ node, edge int32 }

// weighWords finishes the edges, once the words' pulls are known. Feedback does not change those.
func (l *lattice) weighWords() {
	for i := range l.edges {
		e := &l.edges[i]
		for _, n := range l.nodes[e.start:][:e.len] {
			e.words += l.pulls[n.phrase] + n.own
		}
		next := i + 1
		for next < len(l.edges) && l.edges[next].start < e.start+int32(e.len) {
			next++
		}
		e.next = int32(next)
	}
	l.best = slab.Zeros(l.best, len(l.edges)+1)
}

// choose finds the best split of every post under the present pulls, and counts its edges' phrases.
func (l *lattice) choose() {
	for i := len(l.edges) - 1; i >= 0; i-- {
		e := &l.edges[i]
		l.best[i] = max(l.best[i+1], l.best[e.next]+int64(l.pulls[e.phrase]+e.own-e.words))
	}
	clear(l.counts)
	for i := range l.chosen() {
		l.counts[l.edges[i].phrase] += int32(l.edges[i].evidence)
	}
}

func (l *lattice) chosen() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(l.edges); {
			switch {
			case l.best[i] == l.best[i+1]:
				i++
			case yield(i):
				i = int(l.edges[i].next)
			default:
				return
			}
		}
	}
}

// settle records the last choice in the nodes and the phrases.
func (w *Window) settle() {
	for i := range w.chosen() {
		e := &w.edges[i]
		for at := range int32(e.len) {
			n := &w.nodes[e.start+at]
			n.segment = inside
			w.counts[n.phrase] -= int32(e.evidence)
		}
		w.nodes[e.start].segment = int32(i + 1)
	}
	for i := 1; i < len(w.Phrases); i++ {
		p := &w.Phrases[i]
		if p.Segments = w.counts[i]; p.Len == 1 {
			p.Segments += p.Occurrences
		}
	}
}

func (l *lattice) word(start int, n *node) Segment {
	return Segment{start, 1, int(n.phrase), l.pulls[n.phrase] + n.own}
}

func (l *lattice) run(start int, e *edge) Segment {
	return Segment{start, int(e.len), int(e.phrase), l.pulls[e.phrase] + e.own}
}

// AppendSegments appends a post's best split, in order.
func (w *Window) AppendSegments(segments []Segment, post int) []Segment {
	nodes := w.nodes[w.bounds[post].node:w.bounds[post+1].node]
	for start := range nodes {
		if n := &nodes[start]; n.segment == alone {
			segments = append(segments, w.word(start, n))
		} else if n.segment > alone {
			segments = append(segments, w.run(start, &w.edges[n.segment-1]))
		}
	}
	return segments
}

// CountSegments returns how many segments all the best splits have.
func (w *Window) CountSegments() (count int) {
	for i := range w.nodes {
		if w.nodes[i].segment >= alone {
			count++
		}
	}
	return count
}

// Candidates returns every segment that a post's split could have used, by start and then length.
func (w *Window) Candidates(post int) (segments []Segment) {
	from, to := w.bounds[post], w.bounds[post+1]
	edges := w.edges[from.edge:to.edge]
	for start, n := range w.nodes[from.node:to.node] {
		if n.segment != noWord {
			segments = append(segments, w.word(start, &n))
		}
		for ; len(edges) > 0 && int(edges[0].start-from.node) == start; edges = edges[1:] {
			segments = append(segments, w.run(start, &edges[0]))
		}
	}
	return segments
}
