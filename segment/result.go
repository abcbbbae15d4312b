package segment

import (
	"iter"
	"slices"
)

// A Segment is a run of a post's words.
type Segment struct {
	Start, Len int
	Phrase     int // index into Window.Phrases, or NoPhrase

	score score
}

// Score returns what it adds to a split: its stickiness, and under Iter the confidence in it.
func (s Segment) Score() float64 { return float64(float64(s.score) / scoreSteps) }

// markSegments marks the best splits in the nodes.
func (l *lattice) markSegments() {
	for i, e := range l.chosen() {
		for at := range int32(e.len) {
			l.nodes[e.start+at].segment = inside
		}
		l.nodes[e.start].segment = int32(i + 1)
	}
}

func (l *lattice) word(start int, n *node) Segment {
	return Segment{start, 1, int(n.phrase), l.scores[n.phrase] + n.own}
}

func (l *lattice) run(start int, e *edge) Segment {
	return Segment{start, int(e.len), int(e.phrase), l.scores[e.phrase] + e.own}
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

// Pieces yields the window's phrases that a post's best split has inside longer segments.
func (w *Window) Pieces(post int) iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		from := w.bounds[post]
		for i := from.edge; i < w.bounds[post+1].edge; i++ {
			whole := &w.edges[i]
			if w.nodes[whole.start].segment != i+1 {
				continue
			}
			end := whole.start + int32(whole.len)
			for at := whole.start; at < end; at++ {
				if n := &w.nodes[at]; n.phrase != NoPhrase && !yield(w.word(int(at-from.node), n)) {
					return
				}
			}
			for j := max(from.edge, i-int32(whole.len)); j < whole.next; j++ {
				e := &w.edges[j]
				isPiece := j != i && e.phrase != NoPhrase && e.start >= whole.start && e.start+int32(e.len) <= end
				if isPiece && !yield(w.run(int(e.start-from.node), e)) {
					return
				}
			}
		}
	}
}

// SplitAfter returns a post's split after so many rounds of feedback, up to Rounds. Scores are the last round's.
func (w *Window) SplitAfter(rounds, post int) (segments []Segment) {
	from, taken := w.bounds[post], w.taken[rounds]
	next, _ := slices.BinarySearch(taken, from.edge)
	for at := from.node; at < w.bounds[post+1].node; at++ {
		if start := int(at - from.node); next < len(taken) && w.edges[taken[next]].start == at {
			e := &w.edges[taken[next]]
			segments, at, next = append(segments, w.run(start, e)), at+int32(e.len)-1, next+1
		} else if w.nodes[at].segment != noWord {
			segments = append(segments, w.word(start, &w.nodes[at]))
		}
	}
	return segments
}
