package subtyping

import (
	"sync/atomic"

	"hybridseg/ner/internal/coref"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

// A cache holds labels by a hash of all that they were worked out from. Most of a window's entities
// have the same sample of mentions as in the window before.
type cache [1 << 17]atomic.Uint64

func (c *cache) get(e *coref.Entity, sample []sampled, label func() subtype.Label) subtype.Label {
	const labelBits = 4
	h := lexicon.HashWord(e.Key).Then(lexicon.HashWord(e.Name)).Then(lexicon.HashWord(e.Type))
	for _, s := range sample {
		for _, word := range s.Context {
			h = h.Then(word)
		}
	}
	slot, key := &c[uint64(h)%uint64(len(c))], uint64(h)>>labelBits
	held := slot.Load()
	if held>>labelBits != key {
		held = key<<labelBits | uint64(label())
		slot.Store(held)
	}
	return subtype.Label(held % (1 << labelBits))
}
