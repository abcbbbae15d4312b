package boundary

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

// Train fits an averaged perceptron with a margin to some texts, each given as its words.
func Train(texts [][]string) Model {
	const passes = 6
	t := trainer{owners: chooseOwners(texts), weights: make([][reach]int64, 1<<rowBits), weighted: make([][reach]int64, 1<<rowBits)}
	random := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range random.Perm(len(texts)) {
			t.learn(texts[i])
		}
	}
	model := make(Model, rowSize<<rowBits)
	for row, owner := range t.owners {
		model[row*rowSize] = owner.check()
		for i, weight := range t.weights[row] {
			const steps = 6 // to one of the perceptron's
			mean := steps * (weight*t.step - t.weighted[row][i]) / max(t.step, 1)
			model[row*rowSize+1+i] = byte(max(-127, min(127, mean)))
		}
	}
	return model
}

// chooseOwners gives each row to the commonest of the keys that fall on it.
func chooseOwners(texts [][]string) []key {
	counts := map[key]int{}
	for _, words := range texts {
		for runes := padded(nil, strings.Join(words, "")); len(runes) > 0; runes = runes[1:] {
			for _, k := range keysAt(runes) {
				counts[k]++
			}
		}
	}
	owners := make([]key, 1<<rowBits)
	for _, k := range slices.Sorted(maps.Keys(counts)) {
		if counts[k] > counts[owners[k.row()]] {
			owners[k.row()] = k
		}
	}
	return owners
}

type trainer struct {
	owners            []key
	weights, weighted [][reach]int64 // the second sums each change times its step, for the mean
	step              int64
}

func (t *trainer) learn(words []string) {
	const margin = 8
	t.step++
	runes := padded(nil, strings.Join(words, ""))
	want := slices.Repeat([]int64{-1}, len(runes)) // for the gap before each character
	at := 1
	for _, word := range words {
		want[at] = 1
		at += utf8.RuneCountInString(word)
	}
	rows := make([][]int, len(runes))
	for start := range runes {
		for _, k := range keysAt(runes[start:]) {
			if t.owners[k.row()].check() == k.check() {
				rows[start] = append(rows[start], k.row())
			}
		}
	}
	for gap := 2; gap < len(runes)-1; gap++ {
		voters := func(yield func(row, place int) bool) {
			for start := max(0, gap+lead-reach+1); start <= min(gap+lead, len(runes)-1); start++ {
				for _, row := range rows[start] {
					yield(row, gap+lead-start)
				}
			}
		}
		var sum int64
		for row, place := range voters {
			sum += t.weights[row][place]
		}
		if sum*want[gap] >= margin {
			continue
		}
		for row, place := range voters {
			t.weights[row][place] += want[gap]
			t.weighted[row][place] += want[gap] * t.step
		}
	}
}
