package analysis

import (
	"hash/maphash"
	"sync/atomic"
)

// A Cache lets the copies of a text, which are much of a news stream, share one analysis. A newcomer
// simply takes its slot. The zero Cache is ready, and safe for concurrent use with one Analyzer.
type Cache [1 << 13]struct {
	hash  atomic.Uint64 // of the text; it spares most posts a visit to the entry
	entry atomic.Pointer[cached]
}

type cached struct {
	stored Stored
	label  string
}

var cacheSeed = maphash.MakeSeed()

// Analyze returns what the analyzer does.
func (c *Cache) Analyze(a *Analyzer, text, label string) Stored {
	const longest = 1024 // bytes, so that the cache stays small
	if len(text) > longest {
		return a.Analyze(text, label)
	}
	hash := maphash.String(cacheSeed, text)
	slot := &c[hash%uint64(len(c))]
	if held := slot.entry.Load(); held != nil && slot.hash.Load() == hash && held.label == label && held.stored.Text() == text {
		return held.stored
	}
	stored := a.Analyze(text, label)
	slot.entry.Store(&cached{stored, label})
	slot.hash.Store(hash)
	return stored
}
