package radix_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hybridseg/internal/radix"
)

func TestOrderAgreesWithSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		texts := make([]string, n)
		for i := range texts {
			for range random.IntN(12) {
				texts[i] += []string{"\x00", "a", "aaaaaaa", "é"}[random.IntN(4)]
			}
		}
		var got []string
		for _, i := range radix.Order(n, func(i int) uint64 { return radix.Prefix(texts[i]) },
			func(a, b int32) int { return strings.Compare(texts[a], texts[b]) }) {
			got = append(got, texts[i])
		}
		if slices.Sort(texts); !slices.Equal(got, texts) {
			t.Fatalf("got %q, want %q", got, texts)
		}
	}
}
