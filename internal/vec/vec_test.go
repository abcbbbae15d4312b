package vec_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hybridseg/internal/vec"
)

func TestAddProductGivesTheBitsOfThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	numbers := func(n int) []float32 {
		xs := make([]float32, n)
		for i := range xs {
			xs[i] = float32(random.NormFloat64()) * float32(random.IntN(3))
		}
		return xs
	}
	for range 200 {
		got, xs := numbers(vec.Block*random.IntN(4)), numbers(random.IntN(50))
		matrix, want := numbers(len(got)*len(xs)), slices.Clone(got)
		for i, x := range xs {
			for j := range want {
				want[j] += float32(x * matrix[i*len(want)+j])
			}
		}
		if vec.AddProduct(got, xs, matrix); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
