package vec_test

import (
	"math"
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

func TestLearningGivesTheBitsOfThePlainLoops(t *testing.T) {
	const rows, rate, decay = 9, 0.1, 0.01
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		width := vec.Block * (1 + random.IntN(3))
		table, starts := make([]float32, rows*2*width), make([]uint, random.IntN(20))
		for i := range table {
			table[i] = 0.5 + random.Float32()
		}
		got, sums, want := make([]float32, width), make([]float32, width), slices.Clone(table)
		for i := range starts {
			starts[i] = uint(random.IntN(rows) * 2 * width)
			for j := range sums {
				sums[j] += table[int(starts[i])+j]
			}
		}
		for _, start := range starts {
			for j, g := range sums {
				weight, squares := &want[int(start)+j], &want[int(start)+width+j]
				g -= float32(decay * *weight)
				*squares += float32(g * g)
				*weight += rate * g / float32(math.Sqrt(float64(*squares)))
			}
		}
		vec.SumRows(got, table, starts)
		if vec.Descend(table, got, starts, rate, decay); !slices.Equal(got, sums) || !slices.Equal(table, want) {
			t.Fatalf("got %v and %v, want %v and %v", got, table, sums, want)
		}
	}
}
