package heaplimit_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"hybridseg/internal/heaplimit"
)

const gibibyte = 1 << 30

func limit() int64 { return debug.SetMemoryLimit(-1) }

// collect waits for the clean-ups that a collection starts, which include the package's own.
func collect() {
	done := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(done chan struct{}) { close(done) }, done)
	runtime.GC()
	<-done
}

func TestTheLimitFollowsTheHeapUnlessItIsFixed(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	if heaplimit.Manage(); limit() > 2*gibibyte {
		t.Fatalf("a small heap has a limit of %d", limit())
	}
	if percent := debug.SetGCPercent(100); percent != 400 {
		t.Errorf("a small heap may grow by %d%%", percent)
	}

	release := heaplimit.Fix(gibibyte)
	for range 3 {
		collect()
	}
	if limit() != gibibyte {
		t.Errorf("a fixed limit became %d", limit())
	}
	release()

	large := make([]byte, 2*gibibyte) // never touched, so it takes no memory
	for deadline := time.Now().Add(time.Minute); limit() <= 2*gibibyte; collect() {
		if time.Now().After(deadline) {
			t.Fatalf("a heap of 2 GiB has a limit of %d", limit())
		}
	}
	runtime.KeepAlive(large)
}
