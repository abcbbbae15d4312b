// Package memo remembers small answers by a hash of all that they were worked out from. Most of what
// a window asks, the window before has asked too.
package memo

import "sync/atomic"

// A Table is safe for concurrent use. A newcomer simply takes its slot. The zero Table is empty.
type Table [1 << 17]atomic.Uint64

// Get returns the answer for a well-mixed hash, which is below 16.
func (t *Table) Get(hash uint64, answer func() uint8) uint8 {
	const answerBits = 4
	slot, key := &t[hash%uint64(len(t))], hash>>answerBits
	held := slot.Load()
	if held>>answerBits != key {
		held = key<<answerBits | uint64(answer())
		slot.Store(held)
	}
	return uint8(held % (1 << answerBits))
}
