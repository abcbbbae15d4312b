// Package tagger holds sequence models and trains them. It knows labels and features, and
// nothing of text.
package tagger

import (
	"encoding/binary"
	"math"
	"slices"
)

// A Feature is the hash of something that is true of a token. It is never 0.
type Feature uint32

// Scores holds a sum of weights for each label, and zeros up to the model's Width.
type Scores []int16

const (
	// StepsPerNat is the unit of Scores. Weights are whole steps, which makes sums exact on every machine.
	StepsPerNat = 32

	// MaxLabels is the size of the largest tag set.
	MaxLabels = 255
)

// A Model gives each feature, or each leaf of its tree, a weight for each label. It is safe for concurrent use.
type Model struct {
	labels      []string
	transitions []int8 // from × to, with the start of the post as a last row

	table table
	chain chain
	tree  tree // nil if the model is linear
}

// newModel takes rows in order of feature, each of them the feature and a weight for each label.
func newModel(labels []string, transitions []int8, rows []byte) *Model {
	return &Model{
		labels: labels, transitions: transitions, table: newTable(rows, len(labels)),
		chain: newChain(labels, func(at int) float32 { return float32(transitions[at]) / StepsPerNat }),
	}
}

// Labels returns the tag set. The caller must not change it.
func (m *Model) Labels() []string { return m.labels }

// Width returns the length of this model's Scores.
func (m *Model) Width() int { return m.table.width }

// IsLinear reports whether Add can be given a token's features a few at a time.
func (m *Model) IsLinear() bool { return m.tree == nil }

// TagsSpans reports whether the tag set is SpanLabels of at least one type.
func (m *Model) TagsSpans() bool {
	unfit := func(label string) bool { return len(label) <= len("B-") }
	return len(m.labels) > 1 && !slices.ContainsFunc(m.labels[1:], unfit) && slices.Equal(m.labels, SpanLabels(m.Types()))
}

// Add adds the features' weights to scores. A token may have up to 255 features.
func (m *Model) Add(scores Scores, features []Feature) {
	if m.tree != nil {
		features = []Feature{m.tree.leaf(features)}
	}
	m.table.add(scores, features, []int{len(features)})
}

// AddEach is Add for a linear model and the Scores of several tokens, whose features end at ends.
func (m *Model) AddEach(scores Scores, features []Feature, ends []int) {
	m.table.add(scores, features, ends)
}

func quantise(weight float32) int8 {
	return int8(max(-127, min(127, math.Round(float64(weight)*StepsPerNat))))
}

// AppendBinary appends the form that Decode reads.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	b = append(b, byte(len(m.labels)))
	for _, label := range m.labels {
		b = append(append(b, byte(len(label))), label...)
	}
	for _, weight := range m.transitions {
		b = append(b, byte(weight))
	}
	b = binary.LittleEndian.AppendUint32(b, uint32(len(m.table.rows)/(featureSize+len(m.labels))))
	return binary.Append(append(b, m.table.rows...), binary.LittleEndian, m.tree)
}

// Decode reads a model that AppendBinary wrote, and reports whether data holds exactly one.
func Decode(data []byte) (*Model, bool) {
	if len(data) == 0 || data[0] == 0 {
		return nil, false
	}
	labels := make([]string, data[0])
	data = data[1:]
	for i := range labels {
		if len(data) == 0 || len(data) <= int(data[0]) {
			return nil, false
		}
		end := 1 + int(data[0])
		labels[i], data = string(data[1:end]), data[end:]
	}
	n := len(labels)
	rowsAt, rowSize := (n+1)*n+4, featureSize+n
	if len(data) < rowsAt {
		return nil, false
	}
	treeAt := rowsAt + rowSize*int(binary.LittleEndian.Uint32(data[rowsAt-4:]))
	if treeAt > len(data) {
		return nil, false
	}
	for at := rowsAt + rowSize; at < treeAt; at += rowSize {
		if featureAt(data, at) <= featureAt(data, at-rowSize) {
			return nil, false
		}
	}
	transitions := make([]int8, (n+1)*n)
	for i := range transitions {
		transitions[i] = int8(data[i])
	}
	tree, ok := decodeTree(data[treeAt:])
	m := newModel(labels, transitions, slices.Clone(data[rowsAt:treeAt]))
	m.tree = tree
	return m, ok
}
