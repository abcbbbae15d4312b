package judge

import (
	"math"
	"math/rand/v2"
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
		epochs    = 8
		batchSize = 64
		rate      = 0.006
		decay     = 2e-5
	)
	random := rand.New(rand.NewPCG(seed, 0))
	size := len(examples[0].Inputs) + extraRows
	n := &Net{make([][hidden]float32, size)}
	for i := range size - 1 {
		for j := range hidden {
			n.rows[i][j] = float32(random.NormFloat64()) * 0.15
		}
	}
	gradient, mean, square := make([][hidden]float32, size), make([][hidden]float32, size), make([][hidden]float32, size)
	seen, total := 0, epochs*len(examples)
	for range epochs {
		for _, at := range random.Perm(len(examples)) {
			n.addGradient(gradient, examples[at])
			if seen++; seen%batchSize != 0 {
				continue
			}
			step := rate * float32(total-seen) / float32(total)
			for i := range n.rows {
				for j := range hidden {
					g := gradient[i][j]/batchSize + decay*n.rows[i][j]
					mean[i][j] += 0.1 * (g - mean[i][j])
					square[i][j] += 0.005 * (g*g - square[i][j])
					n.rows[i][j] -= step * mean[i][j] / (float32(math.Sqrt(float64(square[i][j]))) + 1e-6)
				}
			}
			clear(gradient)
		}
	}
	return n
}

func (n *Net) addGradient(gradient [][hidden]float32, example Example) {
	var layer, back [hidden]float32
	miss := n.forward(example.Inputs, &layer)
	if example.Right {
		miss--
	}
	miss *= example.Weight
	inputs := len(example.Inputs)
	gradient[inputs+2][0] += miss
	for j, active := range layer {
		if active > 0 {
			back[j] = miss * n.rows[inputs+1][j]
			gradient[inputs][j] += back[j]
			gradient[inputs+1][j] += miss * active
		}
	}
	for i, x := range example.Inputs {
		if x == 0 {
			continue
		}
		for j, g := range &back {
			gradient[i][j] += x * g
		}
	}
}
