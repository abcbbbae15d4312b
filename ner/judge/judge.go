// Package judge is a small neural network that turns evidence into a probability.
package judge

import (
	"encoding/binary"

	"hybridseg/internal/strictmath"
	"hybridseg/internal/vec"
)

const hidden = vec.Block

// A Net has one hidden layer of rectifiers. It is safe for concurrent use.
type Net struct {
	// weights holds a row into the hidden layer for each input, then its biases, then its weights
	// to the output, then a row that starts with the output's bias.
	weights []float32
}

const extraRows = 3

// Inputs returns how many numbers the net reads.
func (n *Net) Inputs() int { return len(n.weights)/hidden - extraRows }

func row(weights []float32, i int) *[hidden]float32 { return (*[hidden]float32)(weights[i*hidden:]) }

// Probability returns the net's verdict on the inputs.
func (n *Net) Probability(inputs []float32) float32 {
	var layer [hidden]float32
	return n.forward(inputs, &layer)
}

func (n *Net) forward(inputs []float32, layer *[hidden]float32) float32 {
	*layer = *row(n.weights, len(inputs))
	vec.AddProduct(layer[:], inputs, n.weights)
	sum := row(n.weights, len(inputs)+2)[0]
	for j, weight := range row(n.weights, len(inputs)+1) {
		sum += float32(max(0, layer[j]) * weight) // rounded, so that no processor fuses the two
	}
	return float32(1 / (1 + strictmath.Exp(-float64(sum))))
}

// AppendBinary appends the form that Decode reads.
func (n *Net) AppendBinary(b []byte) ([]byte, error) {
	return binary.Append(b, binary.LittleEndian, n.weights)
}

// Decode reads a net, and reports whether data holds exactly one.
func Decode(data []byte) (*Net, bool) {
	n := &Net{make([]float32, len(data)/(4*hidden)*hidden)}
	used, err := binary.Decode(data, binary.LittleEndian, n.weights)
	return n, err == nil && used == len(data) && n.Inputs() > 0
}
