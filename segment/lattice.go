package segment

import "slices"

// A score is whole, so that a sum of them is exact.
type score int32

const scoreSteps = 1 << 22

func scoreOf(x float32) score { return score(x * scoreSteps) }

// A lattice holds the candidates of all a window's posts, one post after another. A candidate scores
// what its phrase does anywhere in the window, and what is its own in this place.
type lattice struct {
	nodes  []node
	edges  []edge  // ordered by start, then length
	bounds []bound // of each post, and their end
	best   []int64 // for each edge, and their end

	// These are by phrase, and stand apart from Phrases to stay in the processor's cache.
	scores []score
	counts [standings][]int32 // of occurrences at first, and then of segments

	taken [][]int32 // the edges that each round chose; counts follows the last
}

// A node is a token.
type node struct {
	phrase  int32
	own     score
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
	own           score
	next          int32 // the first edge that starts after its end
	len           uint8
	standing      standing // its post's
}

type bound struct{ node, edge int32 }

// startLattice empties the lattice, and makes room.
func (l *lattice) startLattice(posts, nodes, edges, phrases int) {
	l.nodes, l.edges = slices.Grow(l.nodes[:0], nodes), slices.Grow(l.edges[:0], edges)
	l.bounds = append(slices.Grow(l.bounds[:0], posts+1), bound{})
	l.scores = append(l.scores[:0], make([]score, phrases)...)
	for from := range l.counts {
		l.counts[from] = append(l.counts[from][:0], make([]int32, phrases)...)
	}
	l.taken = l.taken[:0]
}

func (l *lattice) finishLattice() {
	for i := range l.edges {
		e, next := &l.edges[i], i+1
		for next < len(l.edges) && l.edges[next].start < e.start+int32(e.len) {
			next++
		}
		e.next = int32(next)
	}
	l.best = append(l.best[:0], make([]int64, len(l.edges)+1)...)
}

// countSegments brings counts up to date with the best splits. A word is a segment wherever no edge takes it.
func (l *lattice) countSegments() {
	var before []int32
	if len(l.taken) > 0 {
		before = l.taken[len(l.taken)-1]
	}
	for _, i := range before {
		l.take(&l.edges[i], -1)
	}
	taken := make([]int32, 0, len(l.edges)/2)
	for i, e := range l.chosen() {
		l.take(e, 1)
		taken = append(taken, int32(i))
	}
	l.taken = append(l.taken, taken)
}

func (l *lattice) take(e *edge, times int32) {
	counts := l.counts[e.standing]
	counts[e.phrase] += times
	for _, n := range l.nodes[e.start:][:e.len] {
		counts[n.phrase] -= times
	}
}
