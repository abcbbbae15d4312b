// Package heaplimit decides how far the heap may grow between garbage collections. Go's one ratio
// suits neither end: it collects a small heap too often, and doubles that of a large window.
// A fixed memory limit would not do, since a window that outgrew it would be collected without pause.
package heaplimit

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	leastGrowth = 96 << 20   // bytes that any heap may grow by
	budget      = 1792 << 20 // bytes of heap that leave the whole process within 2 GiB
	overhead    = 96 << 20   // bytes that the runtime takes beside the heap
)

var limit struct {
	sync.Mutex
	fixed bool
}

// Manage sets the limits after every collection from now on, unless GOGC or GOMEMLIMIT is set.
func Manage() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		askForHugePages()
		follow(struct{}{})
	}
}

// follow leaves a heap that is over the budget a fifth more to grow by.
func follow(struct{}) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	const mostPercent = 400 // the runtime also scales its smallest heap by this
	debug.SetGCPercent(int(min(mostPercent, 100*max(live, leastGrowth)/max(live, 1))))
	limit.Lock()
	defer limit.Unlock()
	if !limit.fixed {
		debug.SetMemoryLimit(max(budget, live+live/5) + overhead)
	}
	runtime.AddCleanup(new(*byte), follow, struct{}{}) // garbage already, so the next collection calls back
}

// Fix sets the memory limit, for work that has a budget of its own, until release is called.
func Fix(bytes int64) (release func()) {
	before := set(bytes, true)
	return func() { set(before, false) }
}

func set(bytes int64, fixed bool) (before int64) {
	limit.Lock()
	defer limit.Unlock()
	limit.fixed = fixed
	return debug.SetMemoryLimit(bytes)
}
