// Package headroom decides how far the heap may grow between garbage collections. Go's one ratio
// suits neither end: it collects a small heap too often, and doubles that of a large window.
// A fixed memory limit would not do, since a window that outgrew it would be collected without pause.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	least  = 192 << 20  // bytes that any heap may grow by
	budget = 1792 << 20 // bytes of heap that leave the whole process within 2 GiB

	overhead = 96 << 20 // bytes that the runtime takes beside the heap

	leastPercent = 10
	mostPercent  = 400 // the runtime also scales its smallest heap by this
)

// Manage sets the headroom after every collection from now on, unless GOGC or GOMEMLIMIT is set.
func Manage() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		askForHugePages()
		adjust(struct{}{})
	}
}

var limits struct {
	sync.Mutex
	fixed bool
}

// Limit fixes the memory limit, for work that has a budget of its own, until release is called.
func Limit(bytes int64) (release func()) {
	before := setLimit(bytes, true)
	return func() { setLimit(before, false) }
}

func setLimit(bytes int64, fixed bool) (before int64) {
	limits.Lock()
	defer limits.Unlock()
	limits.fixed = fixed
	return debug.SetMemoryLimit(bytes)
}

func adjust(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	bytes := int64(live[0].Value.Uint64())
	debug.SetGCPercent(Percent(bytes))
	if limits.Lock(); !limits.fixed {
		// A limit also makes the runtime give back the pages that it has freed.
		debug.SetMemoryLimit(max(budget, bytes+bytes*leastPercent/100) + overhead)
	}
	limits.Unlock()
	runtime.AddCleanup(new(*byte), adjust, struct{}{}) // garbage already, so the next collection calls back
}

// Percent returns the GOGC for a heap with so many live bytes.
func Percent(live int64) int {
	room := min(max(live, least), budget-live)
	return int(min(max(100*room/max(live, 1), leastPercent), mostPercent))
}
