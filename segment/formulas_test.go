package segment

import (
	"math"
	"testing"
)

// Each want is worked out by hand from the formula, as its comment shows.
func TestFormulas(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"SCP of a word", scp(0.001, nil), -6},                             // 2·(−3)
		{"SCP of a pair", scp(1e-4, []float64{1e-7}), -1},                  // 1e-8 / 1e-7
		{"SCP of a triple", scp(1e-3, []float64{1.5e-8, 0.5e-8}), 2},       // 1e-6 / 1e-8
		{"a word's stickiness", Stickiness(1, 1, 0), 1},                    // 1·1·2·½
		{"a pair's stickiness", Stickiness(2, math.E, 0), 1.359141},        // ½·e·2·½
		{"four words'", Stickiness(4, math.SqrtE, math.Log(3)), 1.854811},  // ¾·√e·2·¾
		{"never marked", support(0, 9), 0},                                 // by definition
		{"marked once in one", support(1, 1), 0.833333},                    // 1 / 1.2
		{"marked twice in four", support(2, 4), 0.826446},                  // 1 / 1.1²
		{"one voter of two", votedProbability([]int32{1, 0}, 1), 0.208333}, // σ(0)·(1/1.2)/2
		{"all of three", votedProbability([]int32{2, 2, 1}, 2), 0.837542},  // σ(15)·(2/1.1 + 1/1.44)/3
		{"one of three", votedProbability([]int32{1, 0, 0}, 1), 0.001859},  // σ(−5)·(1/1.2)/3
		{"the same shares", divergence([]int32{1, 3}, []int32{2, 6}), 0},
		{"nothing shared", divergence([]int32{4, 0}, []int32{0, 1}), 1},
		{"half shared", divergence([]int32{1, 0}, []int32{1, 1}), 0.311278},             // H(¾, ¼) − ½
		{"some counts equal", divergence([]int32{1, 0, 1}, []int32{1, 2, 1}), 0.311278}, // the same, with its first count in two
	} {
		if !(math.Abs(c.got-c.want) < 1e-6) {
			t.Errorf("%s: got %.7f, want %v", c.name, c.got, c.want)
		}
	}
}
