// Package intern numbers hashes in the order they are met. A window does little else, and a map
// would hash the hashes again.
package intern

import (
	"math/bits"

	"hybridseg/internal/vec"
)

// A Table holds well-mixed hashes. The zero Table is empty.
type Table struct {
	slots []slot
	count int32
}

type slot struct {
	hash uint64
	next int32 // one more than the number; 0 in an empty slot
}

// New returns a table with room for about the given number of hashes.
func New(room int) (t Table) {
	t.Reset(room)
	return t
}

// Reset makes the table as New would, in its own memory if that is enough.
func (t *Table) Reset(room int) {
	t.slots, t.count = append(t.slots[:0], make([]slot, 1<<bits.Len(uint(room*3/2)|15))...), 0
}

func (t *Table) slot(hash uint64) *slot {
	mask := uint64(len(t.slots) - 1)
	for at := hash >> 20; ; at++ {
		if s := &t.slots[at&mask]; s.hash == hash || s.next == 0 {
			return s
		}
	}
}

// Prefetch says that a hash will soon be looked for.
func (t *Table) Prefetch(hash uint64) { vec.Prefetch(&t.slots[hash>>20&uint64(len(t.slots)-1)]) }

// Find returns a hash's number, if it has one.
func (t *Table) Find(hash uint64) (int32, bool) {
	if t.count == 0 {
		return 0, false
	}
	next := t.slot(hash).next
	return next - 1, next != 0
}

// Add gives the next number, counting from 0, to a hash that has none.
func (t *Table) Add(hash uint64) int32 {
	if 3*int(t.count) >= 2*len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(256, 2*len(old)))
		for _, s := range old {
			if s.next != 0 {
				*t.slot(s.hash) = s
			}
		}
	}
	t.count++
	*t.slot(hash) = slot{hash, t.count}
	return t.count - 1
}
