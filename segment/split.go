package segment

import "iter"

// findBestSplit finds, for every post, the split with the highest sum of scores.
//
// A split is a set of edges that do not overlap, and every word that they leave stands alone. So the
// best split is the set that gains most over its words. best[i] is the most that the edges from i
// on can gain: by leaving edge i out, or by taking it and going on from the first edge after it.
func (l *lattice) findBestSplit() {
	for i := len(l.edges) - 1; i >= 0; i-- {
		e := &l.edges[i]
		l.best[i] = max(l.best[i+1], l.gain(e)+l.best[e.next])
	}
}

// gain returns how much more an edge scores than its words do alone.
func (l *lattice) gain(e *edge) int64 {
	gain := l.scores[e.phrase] + e.own
	for _, n := range l.nodes[e.start:][:e.len] {
		gain -= l.scores[n.phrase] + n.own
	}
	return int64(gain)
}

// chosen yields the edges of the best splits, with their indexes.
func (l *lattice) chosen() iter.Seq2[int, *edge] {
	return func(yield func(int, *edge) bool) {
		for i := 0; i < len(l.edges); {
			switch e := &l.edges[i]; {
			case l.best[i] == l.best[i+1]:
				i++
			case yield(i, e):
				i = int(e.next)
			default:
				return
			}
		}
	}
}
