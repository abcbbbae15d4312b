package link

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Feature is one piece of evidence for a sense.
type Feature struct {
	Name  string
	Start float32 // its weight, until labelled links show otherwise
}

// An Option is one of the senses that a name's link was chosen from.
type Option struct {
	Title    string
	Evidence []float32 // for each Feature
}

// Weights say, by a Feature's name, what it adds to the log odds of a sense against no link.
type Weights map[string]float32

// Of returns the weight of each feature.
func (w Weights) Of(features []Feature) []float32 {
	weights := make([]float32, len(features))
	for i, f := range features {
		weight, fitted := w[f.Name]
		if weights[i] = weight; !fitted {
			weights[i] = f.Start
		}
	}
	return weights
}

// String returns a line for each feature: its name, a tab and its weight.
func (w Weights) String() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(w)) {
		fmt.Fprintf(&lines, "%s\t%.2f\n", name, w[name])
	}
	return lines.String()
}

// ParseWeights reads what String returned.
func ParseWeights(text string) (Weights, error) {
	w := Weights{}
	for line := range strings.Lines(text) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), "\t")
		weight, err := strconv.ParseFloat(number, 32)
		if err != nil {
			return nil, fmt.Errorf("the weight of %q: %w", name, err)
		}
		w[name] = float32(weight)
	}
	return w, nil
}
