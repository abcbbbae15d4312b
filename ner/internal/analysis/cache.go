package analysis

import (
	"hash/maphash"
	"sync/atomic"
)

// A Cache lets the copies of a text, which are much of a news stream, share one analysis. A newcomer
// simply takes its slot. The zero Cache is ready, and safe for concurrent use with one Analyzer.
type Cache [1 << 13]atomic.Pointer[cached]

type cached struct {
	hash   uint64 // of the text; it spares most posts a visit to the analysis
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
	if held := slot.Load(); held != nil && held.hash == hash && held.label == label && held.stored.Text() == text {
		return held.stored
	}
	stored := a.Analyze(text, label)
	slot.Store(&cached{hash, stored, label})
	return stored
}
