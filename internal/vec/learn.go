package vec

import "math"

// SumRows adds to out, whose length is whole blocks, as many numbers from each of starts in table.
func SumRows(out, table []float32, starts []uint) {
	checkRows(len(out), len(table), starts)
	sumRows(out, table, starts)
}

// Descend takes a step of AdaGrad on the row at each of starts in table. A row is as many weights
// as gradient has numbers, in whole blocks, and then the sum of the squared gradients of each.
func Descend(table, gradient []float32, starts []uint, rate, decay float32) {
	checkRows(len(gradient), len(table)-len(gradient), starts)
	descend(table, gradient, starts, rate, decay)
}

func sumRowsPortable(out, table []float32, starts []uint) {
	for _, start := range starts {
		for i, x := range table[start:][:len(out)] {
			out[i] += x
		}
	}
}

func descendPortable(table, gradient []float32, starts []uint, rate, decay float32) {
	for _, start := range starts {
		weights, squares := table[start:][:len(gradient)], table[int(start)+len(gradient):][:len(gradient)]
		for i, g := range gradient {
			g -= float32(decay * weights[i])
			squares[i] += float32(g * g)
			weights[i] += rate * g / float32(math.Sqrt(float64(squares[i])))
		}
	}
}
