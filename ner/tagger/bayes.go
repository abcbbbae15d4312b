package tagger

import (
	"context"
	"slices"

	"hybridseg/internal/strictmath"
)

// TrainBayes fits naive Bayes to each token alone. Of the options it uses only Progress.
func TrainBayes(ctx context.Context, data *Dataset, options Options) (*Model, error) {
	const usualFactor = 0.12
	learn, aside := data.splitForCalibration()
	trial := learn.countBayes()
	factor := data.bestFactor(aside, trial, usualFactor, func(float32) []float32 { return trial.transitions })
	options.report(1, 2)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l := data.countBayes()
	options.report(2, 2)
	return data.model(scaled(l.weights, factor), l.transitions, options), nil
}

// countBayes gives a feature the weight log P(feature | label) / P(feature), and every step to a
// label that label's log prior.
func (d *Dataset) countBayes() linear {
	const smoothing = 4 // tokens, shared out as the prior is, so that unseen pairs do not favour rare labels
	n, l := len(d.labels), d.newLinear()
	prior := slices.Repeat([]float32{0.5}, n)
	for _, example := range d.examples {
		for _, p := range example {
			for _, label := range p.labels {
				share := 1 / float32(len(p.labels))
				prior[label] += share
				for _, f := range p.features {
					l.weights[int(f)*n+int(label)] += share
				}
			}
		}
	}
	prior = scaled(prior, 1/sum(prior))
	for counts := range slices.Chunk(l.weights, n) {
		total := sum(counts) + smoothing
		for label, count := range counts {
			counts[label] = log((count + float32(smoothing*prior[label])) / total / prior[label])
		}
	}
	for at := range l.transitions {
		l.transitions[at] = log(prior[at%n]/slices.Max(prior)) + largestWeight
	}
	return l
}

// largestWeight is about the most that a model can hold.
const largestWeight = 3.9

func log(x float32) float32 { return float32(strictmath.Log(float64(x))) }

func sum(values []float32) (total float32) {
	for _, value := range values {
		total += value
	}
	return total
}
