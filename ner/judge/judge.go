// Package judge is a small neural network that turns evidence into a probability.
package judge

import (
	"encoding/binary"
	"math"
)

const hidden = 16

// A Net has one hidden layer of rectifiers. It is safe for concurrent use.
type Net struct {
	// rows holds the weights into the hidden layer for each input, then its biases, then its
	// weights to the output, then the output's bias.
	rows [][hidden]float32
}

const extraRows = 3

// Inputs returns how many numbers the net reads.
func (n *Net) Inputs() int { return len(n.rows) - extraRows }

// Probability returns the net's verdict on the inputs.
func (n *Net) Probability(inputs []float32) float32 {
	var layer [hidden]float32
	return n.forward(inputs, &layer)
}

// forward rounds each product, or processors that fuse it with the addition would judge differently.
func (n *Net) forward(inputs []float32, layer *[hidden]float32) float32 {
	own := n.rows[len(inputs):]
	*layer = own[0]
	for i, x := range inputs {
		if x == 0 {
			continue
		}
		for j, weight := range &n.rows[i] {
			layer[j] += float32(x * weight)
		}
	}
	sum := own[2][0]
	for j, weight := range &own[1] {
		layer[j] = max(0, layer[j])
		sum += float32(layer[j] * weight)
	}
	return float32(1 / (1 + math.Exp(-float64(sum))))
}

// AppendBinary appends the form that Decode reads.
func (n *Net) AppendBinary(b []byte) ([]byte, error) {
	return binary.Append(b, binary.LittleEndian, n.rows)
}

// Decode reads a net, and reports whether data holds exactly one.
func Decode(data []byte) (*Net, bool) {
	n := &Net{make([][hidden]float32, len(data)/(4*hidden))}
	used, err := binary.Decode(data, binary.LittleEndian, n.rows)
	return n, err == nil && used == len(data) && n.Inputs() > 0
}
