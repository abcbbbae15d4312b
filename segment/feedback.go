package segment

import "hybridseg/internal/strictmath"

const (
	maxRounds = 5
	converged = 0.002 // bits of divergence between two rounds' counts
)

// hybridSegIter segments by the recognisers' votes. Then it feeds each round's segments back as the
// next round's local context, until two rounds come out alike.
func (w *Window) hybridSegIter(voters int) {
	w.learnFromVotes(voters)
	w.learnConfidence()
	w.segment()
	learners := w.votedPhrases()
	counts := w.segmentsOf(learners)
	for w.Rounds < maxRounds {
		w.Rounds++
		w.learnFromSegments(learners, counts)
		w.segment()
		before := counts
		if counts = w.segmentsOf(learners); divergence(before, counts) < converged {
			return
		}
	}
}

// votedPhrases returns the phrases of several words that have votes. Single words take no feedback:
// with it, they would tear every longer name apart.
func (w *Window) votedPhrases() (phrases []int32) {
	for id, p := range w.phrases() {
		if p.Len > 1 && p.voted() {
			phrases = append(phrases, int32(id))
		}
	}
	return phrases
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
