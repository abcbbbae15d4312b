// Package tagger holds sequence models and trains them. It knows labels and features, and
// nothing of text.
package tagger

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"hybridseg/internal/vec"
)

// A Feature is the hash of something that is true of a token. It is never 0.
type Feature uint32

// Scores holds a sum of weights for each label, four labels to a word, so that one addition serves
// four. Carries between the 16-bit lanes cancel out when Unpack reads them.
type Scores []uint64

const (
	lanes       = 4
	laneBias    = 0x8000_8000_8000_8000
	stepsPerNat = 32 // weights are whole steps, which makes sums exact on every machine

	// MaxLabels is the size of the largest tag set.
	MaxLabels = 255
)

// Add adds other, which is at least as long, to s.
func (s Scores) Add(other Scores) {
	other = other[:len(s)]
	for i := range s {
		s[i] += other[i]
	}
}

// Unpack writes each label's score to out, which has room for four to a word.
func (s Scores) Unpack(out []int32) {
	for i, word := range s {
		word += laneBias
		four := out[lanes*i : lanes*i+lanes]
		four[0], four[1] = int32(word&0xffff)-0x8000, int32(word>>16&0xffff)-0x8000
		four[2], four[3] = int32(word>>32&0xffff)-0x8000, int32(word>>48)-0x8000
	}
}

// A Model gives each feature, or each leaf of its tree, a weight for each label. It is safe for concurrent use.
type Model struct {
	labels      []string
	transitions []int8 // from × to, with the start of the post as a last row

	width int      // of Scores
	slots []uint64 // an open hash table: a feature, then its Scores
	shift int
	chain chain
	tree  tree // nil if the model is linear
}

// A row is one feature's weights.
type row struct {
	feature Feature
	weights []int8
}

func newModel(labels []string, transitions []int8, rows []row) *Model {
	size := bits.Len(uint(len(rows)*3/2 + 1))
	m := &Model{labels: labels, transitions: transitions, width: (len(labels) + lanes - 1) / lanes, shift: 32 - size}
	m.slots = make([]uint64, (m.width+1)<<size)
	for _, r := range rows {
		slot := m.slot(r.feature)
		slot[0] = uint64(r.feature)
		for label, weight := range r.weights {
			slot[1+label/lanes] += uint64(int64(weight) << (16 * (label % lanes)))
		}
	}
	m.chain = newChain(labels, func(at int) float32 { return float32(transitions[at]) / stepsPerNat })
	return m
}

// slot returns the slot that holds f, or the empty one where it would go.
func (m *Model) slot(f Feature) []uint64 {
	size := m.width + 1
	for at := int(f>>m.shift) * size; ; at += size {
		if at == len(m.slots) {
			at = 0
		}
		if held := m.slots[at]; held == uint64(f) || held == 0 {
			return m.slots[at : at+size]
		}
	}
}

// Labels returns the tag set. The caller must not change it.
func (m *Model) Labels() []string { return m.labels }

// Width returns the length of this model's Scores.
func (m *Model) Width() int { return m.width }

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
		scores.Add(m.slot(m.tree.leaf(features))[1:])
		return
	}
	for _, f := range features {
		vec.Prefetch(&m.slots[int(f>>m.shift)*(m.width+1)])
	}
	for _, f := range features {
		scores.Add(m.slot(f)[1:])
	}
}

func quantise(weight float32) int8 {
	return int8(max(-127, min(127, math.Round(float64(weight)*stepsPerNat))))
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
	var features []Feature
	for slot := range slices.Chunk(m.slots, m.width+1) {
		if slot[0] != 0 {
			features = append(features, Feature(slot[0]))
		}
	}
	slices.Sort(features)
	b = binary.LittleEndian.AppendUint32(b, uint32(len(features)))
	weights := make([]int32, lanes*m.width)
	for _, f := range features {
		b = binary.LittleEndian.AppendUint32(b, uint32(f))
		Scores(m.slot(f)[1:]).Unpack(weights)
		for _, weight := range weights[:len(m.labels)] {
			b = append(b, byte(weight))
		}
	}
	return binary.Append(b, binary.LittleEndian, m.tree)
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
	rowsAt, rowSize := (n+1)*n+4, 4+n
	if len(data) < rowsAt {
		return nil, false
	}
	treeAt := rowsAt + rowSize*int(binary.LittleEndian.Uint32(data[rowsAt-4:]))
	if treeAt > len(data) {
		return nil, false
	}
	tree, ok := decodeTree(data[treeAt:])
	data = data[:treeAt]
	signed := make([]int8, len(data))
	for i, b := range data {
		signed[i] = int8(b)
	}
	rows := make([]row, 0, len(data)/rowSize)
	for at := rowsAt; at < len(data); at += rowSize {
		rows = append(rows, row{Feature(binary.LittleEndian.Uint32(data[at:])), signed[at+4 : at+rowSize]})
	}
	m := newModel(labels, slices.Clone(signed[:rowsAt-4]), rows)
	m.tree = tree
	return m, ok
}
