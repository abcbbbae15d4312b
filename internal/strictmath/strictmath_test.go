package strictmath_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"hybridseg/internal/strictmath"
)

func TestAgreesWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	xs := []float64{0, 1, -1, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for range 5000 {
		xs = append(xs, 1400*random.Float64()-700, 4*random.Float64(), math.Exp(100*random.NormFloat64()))
	}
	for name, f := range map[string]struct{ ours, theirs func(float64) float64 }{
		"Exp": {strictmath.Exp, math.Exp}, "Exp2": {strictmath.Exp2, math.Exp2},
		"Log": {strictmath.Log, math.Log}, "Log10": {strictmath.Log10, math.Log10},
		"Log2": {strictmath.Log2, func(x float64) float64 { return math.Log(x) / math.Ln2 }}, // math.Log2 loses bits near 1
	} {
		for _, x := range xs {
			got, want := f.ours(x), f.theirs(x)
			if same := got == want || math.IsNaN(got) && math.IsNaN(want); !same && !(math.Abs(got/want-1) < 1e-15) {
				t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
}

func TestPowersOfTwoAreExact(t *testing.T) {
	for n := -1000; n <= 1000; n++ {
		if power := math.Ldexp(1, n); strictmath.Exp2(float64(n)) != power || strictmath.Log2(power) != float64(n) {
			t.Fatalf("2^%d = %v, whose logarithm is %v", n, strictmath.Exp2(float64(n)), strictmath.Log2(power))
		}
	}
}
