package tagger

import (
	"context"
	"math/rand/v2"
	"slices"

	"hybridseg/internal/vec"
)

// Options control training. The same options and data give the same model.
type Options struct {
	Epochs  int
	Seed    uint64
	Rate    float32 // AdaGrad's step
	Dropout float32 // the share of a token's features hidden at each step, so that none is relied on
	Decay   float32 // pulls a weight toward zero each time its feature is seen
	// Margin is a head start, in nats, that every wrong label has in training. The right one must win by more.
	Margin float32
	// LeastSpread is the gap between its highest and lowest weight, in 1/32 of a nat, from which a
	// feature is kept. It is 4 by default.
	LeastSpread int
	// Refits is how many of the epochs come after features are left out, so that the rest make up for them.
	Refits   int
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
		leftOut:     make([]bool, len(data.features)),
	}
	for epoch := range options.Epochs {
		t.rate = options.Rate * min(1, 2*float32(options.Epochs-epoch)/float32(options.Epochs+1))
		if epoch == options.Epochs-options.Refits {
			t.leaveOutWeak()
			options.LeastSpread = 1
		}
		for step, i := range t.random.Perm(len(data.examples)) {
			const stepsPerChain = 8 // transitions move slowly, and their exponentials are dear
			if step%stepsPerChain == 0 {
				t.chain = newChain(t.labels, func(at int) float32 { return t.transitions.row(at / n)[at%n] })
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
	return data.model(t.weights.values(n), t.transitions.values(n), options), nil
}

type crfTrainer struct {
	Options
	labels               []string
	n                    int
	rate                 float32
	random               *rand.Rand
	weights, transitions adagrad
	leftOut              []bool // for each feature
	chain                chain
	free, gold           Lattice
	kept                 [][]uint // the rows of each token's features
	gradient             []float32
}

func (t *crfTrainer) leaveOutWeak() {
	for f := range t.leftOut {
		if weights := t.weights.row(f)[:t.n]; t.isWeak(quantiseAll(weights)) {
			t.leftOut[f] = true
			clear(weights)
		}
	}
}

func (t *crfTrainer) learn(example []position) {
	t.score(example)
	t.chain.solve(&t.free)
	t.chain.solve(&t.gold)
	n, width := t.n, t.weights.width
	t.gradient = append(t.gradient[:0], make([]float32, (n+3)*width)...)
	steps, own, scratch := t.gradient[:(n+1)*width], t.gradient[(n+1)*width:][:width], t.gradient[(n+2)*width:]
	for i := range example {
		var size float32
		for label := range n {
			at := i*n + label
			own[label] = float32(t.gold.alpha[at]*t.gold.beta[at]) - float32(t.free.alpha[at]*t.free.beta[at])
			size = max(size, own[label])
		}
		if i == 0 {
			copy(steps[n*width:], own)
		} else {
			t.addSteps(steps, scratch, &t.gold, i, 1)
			t.addSteps(steps, scratch, &t.free, i, -1)
		}
		const negligible = 0.003
		if size >= negligible {
			vec.Descend(t.weights.table, own, t.kept[i], t.rate, t.Decay)
		}
	}
	for from := range n + 1 {
		step := steps[from*width:][:width]
		for to := 0; to < n && from < n; to++ {
			step[to] *= t.chain.from[from*n+to]
		}
		vec.Descend(t.transitions.table, step, []uint{t.transitions.start(from)}, 2*t.rate, 0)
	}
}

// score fills both lattices with the same factors; the gold one has only the right labels.
func (t *crfTrainer) score(example []position) {
	n, handicap := t.n, exp(-t.Margin)
	t.free.resize(len(example), n)
	t.gold.resize(len(example), n)
	clear(t.gold.emit)
	for len(t.kept) < len(example) {
		t.kept = append(t.kept, nil)
	}
	for i, p := range example {
		t.kept[i] = t.drop(t.kept[i], p.features)
		sums := t.free.sums
		clear(sums)
		vec.SumRows(sums, t.weights.table, t.kept[i])
		best, emit := slices.Max(sums[:n]), t.free.emit[i*n:(i+1)*n]
		for label := range emit {
			emit[label] = exp(max(-25, (sums[label]-best)/(1-t.Dropout)))
		}
		for _, label := range p.labels {
			t.gold.emit[i*n+int(label)] = emit[label] * handicap
		}
		for _, label := range p.labels {
			emit[label] = t.gold.emit[i*n+int(label)]
		}
	}
}

// drop returns the rows of the features that dropout leaves, in the memory of rows.
func (t *crfTrainer) drop(rows []uint, features []int32) []uint {
	rows = slices.Grow(rows[:0], len(features))[:len(features)]
	kept, dice, hidden := 0, uint64(0), uint8(float32(t.Dropout*256)+0.5)
	for i, f := range features {
		if dice >>= 8; i%8 == 0 {
			dice = t.random.Uint64()
		}
		if rows[kept] = t.weights.start(int(f)); uint8(dice) >= hidden && !t.leftOut[f] {
			kept++
		}
	}
	return rows[:kept]
}

// addSteps adds the probability of each transition into token i, but for the transition's own factor.
func (t *crfTrainer) addSteps(steps, arriving []float32, l *Lattice, i int, sign float32) {
	n, width := t.n, len(arriving)
	for to := range n {
		arriving[to] = sign * l.emit[i*n+to] * l.beta[i*n+to]
	}
	for from, alpha := range l.alpha[(i-1)*n : i*n] {
		if alpha != 0 {
			vec.AddProduct(steps[from*width:][:width], []float32{alpha}, arriving)
		}
	}
}

// adagrad holds rows of weights, each with a step that shrinks as its gradients add up.
type adagrad struct {
	table []float32 // as vec.Descend takes it
	width int
}

func newAdagrad(rows, labels int) adagrad {
	const damping = 0.5
	width := vec.Pad(labels)
	return adagrad{slices.Repeat(append(make([]float32, width), slices.Repeat([]float32{damping}, width)...), max(rows, 1)), width}
}

func (a adagrad) start(row int) uint { return uint(2 * row * a.width) }

func (a adagrad) row(row int) []float32 { return a.table[a.start(row):][:a.width] }

func (a adagrad) values(labels int) []float32 {
	var values []float32
	for row := range slices.Chunk(a.table, 2*a.width) {
		values = append(values, row[:labels]...)
	}
	return values
}
