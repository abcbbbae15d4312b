package tagger

import (
	"math"
	"slices"

	"hybridseg/internal/strictmath"
)

// linear holds weights while they are learned: feature × label, and from × to with the start as a last row.
type linear struct{ weights, transitions []float32 }

func (d *Dataset) newLinear() linear {
	n := len(d.labels)
	return linear{make([]float32, len(d.features)*n), make([]float32, (n+1)*n)}
}

// score appends each token's sum of weights for each of n labels.
func (l linear) score(scores []float32, example []position, n int) []float32 {
	for _, p := range example {
		scores = append(scores, make([]float32, n)...)
		own := scores[len(scores)-n:]
		for _, f := range p.features {
			for label, weight := range l.weights[int(f)*n:][:len(own)] {
				own[label] += weight
			}
		}
	}
	return scores
}

func scaled(weights []float32, factor float32) []float32 {
	result := make([]float32, len(weights))
	for i, weight := range weights {
		result[i] = weight * factor
	}
	return result
}

// splitForCalibration sets a tenth of the posts aside. MIRA's scores are no probabilities and naive
// Bayes is far too sure of itself, so each is scaled to fit posts that it has not seen.
func (d *Dataset) splitForCalibration() (learn *Dataset, aside [][]position) {
	const fewestPosts, mostAside = 50, 1000
	if len(d.examples) < fewestPosts {
		return d, nil
	}
	// One block, so that a post and its copy in lower case stay on one side.
	kept := len(d.examples) - min(len(d.examples)/10, mostAside)
	return d.Select(func(post int) bool { return post < kept }), d.examples[kept:]
}

// bestFactor returns the factor near usual that makes the right labels likeliest.
func (d *Dataset) bestFactor(examples [][]position, l linear, usual float32, transitions func(factor float32) []float32) float32 {
	n := len(d.labels)
	scores := make([][]float32, len(examples))
	for i, example := range examples {
		scores[i] = l.score(nil, example, n)
	}
	best, bestFit := usual, math.Inf(-1)
	for step := -6; step <= 6 && len(examples) > 0; step++ {
		factor := usual * float32(strictmath.Exp(float64(step)*strictmath.Log(1.25)))
		steps := transitions(factor)
		c := newChain(d.labels, func(at int) float32 { return steps[at] })
		var lattice Lattice
		var fit float64
		for i, example := range examples {
			fit += c.logLikelihood(&lattice, example, scores[i], factor)
		}
		if fit > bestFit {
			best, bestFit = factor, fit
		}
	}
	return best
}

// logLikelihood adds up the log probability of each token's right labels.
func (c *chain) logLikelihood(l *Lattice, example []position, scores []float32, factor float32) (sum float64) {
	const least = 1e-3 // corpora have wrong labels, which must not decide
	l.resize(len(example), c.n)
	for t := range example {
		own := scores[t*c.n:][:c.n]
		best := slices.Max(own)
		for label, score := range own {
			l.emit[t*c.n+label] = exp(max(-25, factor*(score-best)))
		}
	}
	c.solve(l)
	for t, p := range example {
		var probability float32
		for _, label := range p.labels {
			probability += float32(l.alpha[t*c.n+int(label)] * l.beta[t*c.n+int(label)])
		}
		sum += strictmath.Log(float64(probability) + least)
	}
	return sum
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}
