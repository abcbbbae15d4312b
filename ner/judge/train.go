package judge

import (
	"math"
	"math/rand/v2"

	"hybridseg/internal/vec"
)

// An Example is some evidence and the verdict that it should get.
type Example struct {
	Inputs []float32 // each of a size near 1
	Right  bool
	Weight float32
}

// Train fits a net to at least one example by Adam on the log loss, so that its outputs are
// calibrated. The same seed and examples give the same net.
func Train(examples []Example, seed uint64) *Net {
	const (
		epochs    = 24
		batchSize = 64
		rate      = 0.006
		decay     = 1e-4
	)
	random := rand.New(rand.NewPCG(seed, 0))
	size := (len(examples[0].Inputs) + extraRows) * hidden
	n := &Net{make([]float32, size)}
	for i := range size - hidden {
		n.weights[i] = float32(random.NormFloat64()) * 0.15
	}
	gradient, mean, square := make([]float32, size), make([]float32, size), make([]float32, size)
	seen, total := 0, epochs*len(examples)
	for range epochs {
		for _, at := range random.Perm(len(examples)) {
			n.addGradient(gradient, examples[at])
			if seen++; seen%batchSize != 0 {
				continue
			}
			step := rate * float32(total-seen) / float32(total)
			for i, weight := range n.weights {
				g := float32(gradient[i]/batchSize) + float32(decay*weight)
				mean[i] += float32(0.1 * (g - mean[i]))
				square[i] += float32(0.005 * (float32(g*g) - square[i]))
				n.weights[i] -= step * mean[i] / (float32(math.Sqrt(float64(square[i]))) + 1e-6)
				if -1e-9 < n.weights[i] && n.weights[i] < 1e-9 {
					n.weights[i], mean[i], square[i] = 0, 0, 0 // on their way to denormals, which are very slow
				}
			}
			clear(gradient)
		}
	}
	return n
}

func (n *Net) addGradient(gradient []float32, example Example) {
	var layer, back [hidden]float32
	miss := n.forward(example.Inputs, &layer)
	if example.Right {
		miss--
	}
	miss = float32(miss * example.Weight)
	inputs := len(example.Inputs)
	row(gradient, inputs+2)[0] += miss
	for j, active := range layer {
		if active > 0 {
			back[j] = float32(miss * row(n.weights, inputs+1)[j])
			row(gradient, inputs)[j] += back[j]
			row(gradient, inputs+1)[j] += float32(miss * active)
		}
	}
	for i := range example.Inputs {
		vec.AddProduct(row(gradient, i)[:], example.Inputs[i:i+1], back[:])
	}
}
