package segment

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
