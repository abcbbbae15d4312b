package segment

import (
	"cmp"

	"hybridseg/internal/strictmath"
)

// DefaultRounds is the most times that Iter splits a window, unless Window.MaxRounds is set.
const DefaultRounds = 5

const converged = 0.002 // bits of divergence between two rounds' counts

func (w *Window) maxRounds() int { return cmp.Or(w.MaxRounds, DefaultRounds) }

// hybridSegIter segments by the recognisers' votes. Then it feeds each round's segments back as the
// next round's local context, until two rounds come out alike.
func (w *Window) hybridSegIter(voters int) {
	w.learnFromVotes(voters)
	w.learnConfidence()
	w.segment()
	learners, counts := w.learners()
	for 1+w.Rounds < w.maxRounds() {
		w.Rounds++
		w.learnFromSegments(learners, counts)
		w.segment()
		before := counts
		if counts = w.segmentsOf(learners); divergence(before, counts) < converged {
			return
		}
	}
}

// learners returns the phrases that take feedback, with what the first round counts for each. A
// repeat could not yet come out whole, so its occurrences count. Single words take no feedback:
// with it, they would tear every longer name apart.
func (w *Window) learners() (phrases, counts []int32) {
	for id, p := range w.phrases() {
		switch {
		case p.Len == 1:
		case w.isRepeat(id):
			phrases, counts = append(phrases, int32(id)), append(counts, p.Occurrences)
		case p.voted():
			phrases, counts = append(phrases, int32(id)), append(counts, p.Segments)
		}
	}
	return phrases, counts
}

// segmentsOf returns how often each of some phrases came out as a segment.
func (w *Window) segmentsOf(phrases []int32) []int32 {
	counts := make([]int32, len(phrases))
	for i, id := range phrases {
		counts[i] = w.Phrases[id].Segments
	}
	return counts
}

// learnFromSegments takes each time that a phrase came out as a segment for a vote.
func (w *Window) learnFromSegments(phrases, counts []int32) {
	for i, id := range phrases {
		p := &w.Phrases[id]
		w.setLocal(p, support(counts[i], p.Occurrences))
	}
}

// divergence returns the Jensen-Shannon divergence, in bits, of two lists of counts.
func divergence(a, b []int32) (bits float64) {
	var totalA, totalB float64
	for i := range a {
		totalA, totalB = totalA+float64(a[i]), totalB+float64(b[i])
	}
	term := func(p, q float64) float64 {
		if p == 0 {
			return 0
		}
		return float64(p * strictmath.Log2(2*p/(p+q)))
	}
	for i := range a {
		p, q := float64(a[i])/max(totalA, 1), float64(b[i])/max(totalB, 1)
		bits += term(p, q) + term(q, p)
	}
	return bits / 2
}
