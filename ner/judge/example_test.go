package judge_test

import (
	"fmt"

	"hybridseg/ner/judge"
)

func ExampleTrain() {
	var examples []judge.Example
	for i := range 2000 {
		evidence := float32(i%100) / 100
		examples = append(examples, judge.Example{Inputs: []float32{evidence}, Right: evidence > 0.5, Weight: 1})
	}
	net := judge.Train(examples, 1)
	fmt.Println(net.Probability([]float32{0.1}) < 0.1, net.Probability([]float32{0.9}) > 0.9)
	// Output: true true
}
