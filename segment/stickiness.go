package segment

import (
	"hybridseg/internal/strictmath"
	"hybridseg/segment/lexicon"
)

// Stickiness returns C(s) = L(s) · e^Q(s) · 2σ(SCP(s)) for a segment of n words, whose prior is e^Q.
func Stickiness(n int, prior, scp float64) float64 {
	length := 1.0
	if n > 1 {
		length = float64(n-1) / float64(n)
	}
	return float64(length*prior) * 2 * sigmoid(scp)
}

// scp returns the symmetric conditional probability of a segment with probability p. cuts holds
// P(left)·P(right) for each way to cut it in two, and is empty for a single word.
func scp(p float64, cuts []float64) float64 {
	if len(cuts) == 0 {
		return 2 * strictmath.Log10(p)
	}
	var sum float64
	for _, product := range cuts {
		sum += product
	}
	return strictmath.Log10(p * p * float64(len(cuts)) / sum)
}

func sigmoid(x float64) float64 { return 1 / (1 + strictmath.Exp(-x)) }

// probability returns P(s) = (1−λ)·Global(s) + λ·Local(s).
func (w *Window) probability(p *Phrase) float64 {
	return float64((1-w.lambda)*p.global) + float64(w.lambda*p.Local)
}

// stickiness returns that of one of the window's phrases, from its probability and its parts'.
func (w *Window) stickiness(p *Phrase) float64 {
	cuts := make([]float64, p.Len-1, lexicon.MaxWords-1)
	left, right := p, p
	for i := range cuts {
		left = &w.Phrases[left.head]
		cuts[len(cuts)-1-i] = w.probability(left)
	}
	for i := range cuts {
		right = &w.Phrases[right.tail]
		cuts[i] *= w.probability(right)
	}
	return Stickiness(int(p.Len), p.Prior(), scp(w.probability(p), cuts))
}
