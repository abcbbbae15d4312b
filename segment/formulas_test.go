package segment_test

import (
	"math"
	"testing"

	"hybridseg/segment"
)

// Each want is worked out by hand from the formula, as its comment shows.
func TestFormulas(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"SCP of a word", segment.SCP(0.001, nil), -6},                            // 2·(−3)
		{"SCP of a pair", segment.SCP(1e-4, []float64{1e-7}), -1},                 // 1e-8 / 1e-7
		{"SCP of a triple", segment.SCP(1e-3, []float64{1.5e-8, 0.5e-8}), 2},      // 1e-6 / 1e-8
		{"a word's stickiness", segment.Stickiness(1, 1, 0), 1},                   // 1·1·2·½
		{"a pair's stickiness", segment.Stickiness(2, math.E, 0), 1.359141},       // ½·e·2·½
		{"four words'", segment.Stickiness(4, math.SqrtE, math.Log(3)), 1.854811}, // ¾·√e·2·¾
		{"never marked", segment.Support(0, 9), 0},                                // by definition
		{"marked once in one", segment.Support(1, 1), 0.833333},                   // 1 / 1.2
		{"marked twice in four", segment.Support(2, 4), 0.826446},                 // 1 / 1.1²
		{"one voter of two", segment.VotedProbability([]int{1, 0}, 1), 0.208333},  // σ(0)·(1/1.2)/2
		{"all of three", segment.VotedProbability([]int{2, 2, 1}, 2), 0.837542},   // σ(15)·(2/1.1 + 1/1.44)/3
		{"one of three", segment.VotedProbability([]int{1, 0, 0}, 1), 0.001859},   // σ(−5)·(1/1.2)/3
		{"the same shares", segment.Divergence([]int{1, 3}, []int{2, 6}), 0},
		{"nothing shared", segment.Divergence([]int{4, 0}, []int{0, 1}), 1},
		{"half shared", segment.Divergence([]int{1, 0}, []int{1, 1}), 0.311278},             // H(¾, ¼) − ½
		{"some counts equal", segment.Divergence([]int{1, 0, 1}, []int{1, 2, 1}), 0.311278}, // the same, with its first count in two
	} {
		if !(math.Abs(c.got-c.want) < 1e-6) {
			t.Errorf("%s: got %.7f, want %v", c.name, c.got, c.want)
		}
	}
}
