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

func TestWholeNumbersAddAsInThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	table := make([]byte, 500)
	for i := range table {
		table[i] = byte(random.IntN(256))
	}
	for range 200 {
		got, starts := make([]int16, vec.Block*random.IntN(4)), make([]uint, random.IntN(20))
		want := slices.Clone(got)
		for i := range starts {
			starts[i] = random.UintN(uint(len(table) - len(got) + 1))
			for j := range want {
				want[j] += 2 * int16(int8(table[starts[i]+uint(j)]))
			}
		}
		vec.AddRows(got, table, starts)
		if vec.Add(got, slices.Clone(got)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
