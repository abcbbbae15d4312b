package tagger

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Options control training. The same options and data give the same model.
type Options struct {
	Epochs   int
	Seed     uint64
	Rate     float32 // AdaGrad's step
	Dropout  float32 // the share of a token's features hidden at each step, so that none is relied on
	Decay    float32 // pulls a weight toward zero each time its feature is seen
	Progress func(done, total int)
}

// TrainCRF fits a conditional random field by stochastic gradient descent. Where a token has
// several labels, it raises their probability together.
func TrainCRF(ctx context.Context, data *Dataset, options Options) (*Model, error) {
	n := len(data.labels)
	t := &crfTrainer{
		Options: options, labels: data.labels, n: n,
		random:      rand.New(rand.NewPCG(options.Seed, 0)),
		weights:     newAdagrad(len(data.features), n),
		transitions: newAdagrad(n+1, n),
	}
	for epoch := range options.Epochs {
		t.rate = options.Rate * min(1, 2*float32(options.Epochs-epoch)/float32(options.Epochs+1))
		for step, i := range t.random.Perm(len(data.examples)) {
			const stepsPerChain = 8 // transitions move slowly, and their exponentials are dear
			if step%stepsPerChain == 0 {
				t.chain = newChain(t.labels, func(at int) float32 { return t.transitions.values[at] })
			}
			t.learn(data.examples[i])
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if options.Progress != nil {
			options.Progress(epoch+1, options.Epochs)
		}
	}
	return data.model(t.weights.values, t.transitions.values), nil
}

type crfTrainer struct {
	Options
	labels               []string
	n                    int
	rate                 float32
	random               *rand.Rand
	weights, transitions adagrad
	chain                chain
	free, gold           Lattice
	kept                 [][]int32
	gradient             []float32
}

func (t *crfTrainer) learn(example []position) {
	t.score(example)
	t.chain.solve(&t.free)
	t.chain.solve(&t.gold)
	n := t.n
	t.gradient = append(t.gradient[:0], make([]float32, (n+2)*n)...)
	steps, own := t.gradient[:(n+1)*n], t.gradient[(n+1)*n:]
	for i := range example {
		var size float32
		for label := range own {
			at := i*n + label
			own[label] = t.gold.alpha[at]*t.gold.beta[at] - t.free.alpha[at]*t.free.beta[at]
			size = max(size, own[label])
		}
		if i == 0 {
			copy(steps[n*n:], own)
		} else {
			t.addSteps(steps, &t.gold, i, 1)
			t.addSteps(steps, &t.free, i, -1)
		}
		const negligible = 0.003
		if size < negligible {
			continue
		}
		for _, f := range t.kept[i] {
			t.weights.step(int(f), own, t.rate, t.Decay)
		}
	}
	for from := range n + 1 {
		t.transitions.step(from, steps[from*n:(from+1)*n], 2*t.rate, 0)
	}
}

// score fills both lattices with the same factors; the gold one has only the right labels.
func (t *crfTrainer) score(example []position) {
	n := t.n
	t.free.resize(len(example), n)
	t.gold.resize(len(example), n)
	clear(t.free.emit)
	clear(t.gold.emit)
	for len(t.kept) < len(example) {
		t.kept = append(t.kept, nil)
	}
	for i, p := range example {
		emit := t.free.emit[i*n : (i+1)*n]
		t.kept[i] = t.kept[i][:0]
		for _, f := range p.features {
			if t.random.Float32() < t.Dropout {
				continue
			}
			t.kept[i] = append(t.kept[i], f)
			for label, weight := range t.weights.values[int(f)*n:][:len(emit)] {
				emit[label] += weight
			}
		}
		best := slices.Max(emit)
		for label, score := range emit {
			emit[label] = exp(max(-25, (score-best)/(1-t.Dropout)))
		}
		for _, label := range p.labels {
			t.gold.emit[i*n+int(label)] = emit[label]
		}
	}
}

// addSteps adds the probability of each transition into token i.
func (t *crfTrainer) addSteps(steps []float32, l *Lattice, i int, sign float32) {
	n := t.n
	for from, alpha := range l.alpha[(i-1)*n : i*n] {
		if alpha == 0 {
			continue
		}
		for to, factor := range t.chain.from[from*n : (from+1)*n] {
			steps[from*n+to] += sign * alpha * factor * l.emit[i*n+to] * l.beta[i*n+to]
		}
	}
}

// adagrad holds rows of weights, each with a step that shrinks as its gradients add up.
type adagrad struct{ values, squares []float32 }

func newAdagrad(rows, width int) adagrad {
	return adagrad{make([]float32, rows*width), make([]float32, rows*width)}
}

func (a adagrad) step(row int, gradient []float32, rate, decay float32) {
	const damping = 0.5
	values, squares := a.values[row*len(gradient):][:len(gradient)], a.squares[row*len(gradient):][:len(gradient)]
	for i, g := range gradient {
		g -= decay * values[i]
		squares[i] += g * g
		values[i] += rate * g / float32(math.Sqrt(float64(squares[i]+damping)))
	}
}
