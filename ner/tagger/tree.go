package tagger

import (
	"encoding/binary"
	"slices"
)

// A tree is a decision tree. Its root is first, and children come after their parent.
type tree []node

// A node asks whether a token has a feature. A leaf has no children, and its Feature is the key of
// its weights in the Model.
type node struct {
	Feature       Feature
	With, Without uint32
}

// leaf returns the key of the leaf that a token with these features reaches.
func (t tree) leaf(features []Feature) Feature {
	var filter [64]uint64 // paths are long, and nearly every answer is no
	for _, f := range features {
		filter[f>>26] |= 1 << (f >> 20 & 63)
	}
	n := t[0]
	for n.With != 0 {
		if f := n.Feature; filter[f>>26]>>(f>>20&63)&1 != 0 && slices.Contains(features, f) {
			n = t[n.With]
		} else {
			n = t[n.Without]
		}
	}
	return n.Feature
}

// decodeTree reports whether data is empty, or a tree whose every path ends.
func decodeTree(data []byte) (tree, bool) {
	if len(data) == 0 {
		return nil, true
	}
	t := make(tree, len(data)/binary.Size(node{}))
	used, err := binary.Decode(data, binary.LittleEndian, t)
	for at, n := range t {
		if n.With != 0 && (int(min(n.With, n.Without)) <= at || int(max(n.With, n.Without)) >= len(t)) {
			return nil, false
		}
	}
	return t, err == nil && used == len(data)
}
