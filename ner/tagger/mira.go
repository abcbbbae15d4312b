package tagger

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// TrainMIRA fits the margin-infused relaxed algorithm: each post moves the weights as little as
// puts its right labels ahead of the best rival by the number of tokens on which they differ. The
// model is the mean over all steps. Of the options it uses Epochs, Seed and Progress.
func TrainMIRA(ctx context.Context, data *Dataset, options Options) (*Model, error) {
	const usualFactor = 2.5
	learn, aside := data.splitForCalibration()
	var runs [2]linear
	for run, d := range []*Dataset{learn, data} {
		t, random := newMIRATrainer(d), rand.New(rand.NewPCG(options.Seed, 0))
		for epoch := range options.Epochs {
			for _, i := range random.Perm(len(d.examples)) {
				t.learn(d.examples[i])
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			options.report(run*options.Epochs+epoch+1, len(runs)*options.Epochs)
		}
		runs[run] = t.mean()
	}
	factor := data.bestFactor(aside, runs[0], usualFactor, func(factor float32) []float32 { return scaled(runs[0].transitions, factor) })
	return data.model(scaled(runs[1].weights, factor), scaled(runs[1].transitions, factor), options), nil
}

type miraTrainer struct {
	linear
	late    linear // each change, times the steps before it
	n       int
	steps   float32
	allowed []bool // like transitions
	scores  []float32
}

func newMIRATrainer(d *Dataset) *miraTrainer {
	t := &miraTrainer{linear: d.newLinear(), late: d.newLinear(), n: len(d.labels)}
	for _, from := range append(slices.Clone(d.labels), "") {
		for _, to := range d.labels {
			t.allowed = append(t.allowed, allowed(from, to))
		}
	}
	return t
}

func (t *miraTrainer) learn(example []position) {
	const largestStep = 0.02 // bounds the harm of a wrong label
	t.steps++
	t.scores = t.score(t.scores[:0], example, t.n)
	right, rightScore := t.bestPath(example, float32(math.Inf(-1)))
	rival, rivalScore := t.bestPath(example, 1)
	if rivalScore <= rightScore || slices.Equal(right, rival) {
		return
	}
	weights, transitions := map[int]float32{}, map[int]float32{}
	for sign, path := range map[float32][]int{1: right, -1: rival} {
		from := t.n
		for i, label := range path {
			transitions[from*t.n+label] += sign
			if from = label; right[i] == rival[i] {
				continue
			}
			for _, f := range example[i].features {
				weights[int(f)*t.n+label] += sign
			}
		}
	}
	step := min(largestStep, (rivalScore-rightScore)/max(1, squaredLength(weights)+squaredLength(transitions)))
	t.move(t.weights, t.late.weights, weights, step)
	t.move(t.transitions, t.late.transitions, transitions, step)
}

// squaredLength adds whole numbers, so a map's order does not change it.
func squaredLength(change map[int]float32) float32 {
	var total float64
	for _, x := range change {
		total += float64(x * x)
	}
	return float32(total)
}

func (t *miraTrainer) move(values, late []float32, change map[int]float32, step float32) {
	for at, x := range change {
		values[at] += float32(step * x)
		late[at] += float32(step * x * (t.steps - 1))
	}
}

func (t *miraTrainer) mean() linear {
	for i, late := range t.late.weights {
		t.weights[i] -= late / max(1, t.steps)
	}
	for i, late := range t.late.transitions {
		t.transitions[i] -= late / max(1, t.steps)
	}
	return t.linear
}

// bestPath is Viterbi's search, with a bonus for each wrong label.
func (t *miraTrainer) bestPath(example []position, bonus float32) ([]int, float32) {
	n, none := t.n, float32(math.Inf(-1))
	closed := slices.Repeat([]float32{none}, n+1)
	before, best := slices.Clone(closed), slices.Clone(closed)
	before[n] = 0
	came := make([]uint8, len(example)*n)
	for i, p := range example {
		copy(best, closed)
		for from, score := range before {
			for to := 0; score > none && to < n; to++ {
				if s := score + t.transitions[from*n+to]; s > best[to] && t.allowed[from*n+to] {
					best[to], came[i*n+to] = s, uint8(from)
				}
			}
		}
		for to := range n {
			if best[to] += t.scores[i*n+to]; !slices.Contains(p.labels, uint8(to)) {
				best[to] += bonus
			}
		}
		before, best = best, before
	}
	score := slices.Max(before)
	path, label := make([]int, len(example)), slices.Index(before, score)
	for i := len(path) - 1; i >= 0; i-- {
		path[i], label = label, int(came[i*n+label])
	}
	return path, score
}
