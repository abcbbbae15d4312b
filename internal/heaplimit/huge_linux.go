package heaplimit

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages marks the start of the heap for huge pages, which many systems give only on
// request and Go never requests. Tagging reads large tables at random, and is faster in them.
// The memory is never touched, so it costs nothing until the heap grows into it.
func askForHugePages() {
	const bytes = 768 << 20
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // a kernel without them refuses
	runtime.GC()
}
