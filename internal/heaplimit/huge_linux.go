package heaplimit

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// askForHugePages marks the start of the heap for huge pages, which many systems give only on
// request and Go never requests. Tagging reads large tables at random, and is faster in them.
// The memory is not touched, so it costs nothing until the heap grows into it.
func askForHugePages() {
	// The runtime clears all of a block if any of its pages has been used, as the first one's may have.
	const blocks, blockBytes = 96, 8 << 20
	percent := debug.SetGCPercent(-1)
	for range blocks {
		_ = unix.Madvise(make([]byte, blockBytes), unix.MADV_HUGEPAGE) // a kernel without them refuses
	}
	runtime.GC()
	debug.SetGCPercent(percent)
}
