package headroom_test

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"hybridseg/internal/headroom"
)

func TestPercent(t *testing.T) {
	for mebibytes, want := range map[int64]int{0: 400, 96: 200, 192: 100, 896: 100, 1280: 40, 1792: 10, 8000: 10} {
		if got := headroom.Percent(mebibytes << 20); got != want {
			t.Errorf("%d MiB: got %d, want %d", mebibytes, got, want)
		}
	}
}

func TestManageFollowsTheHeap(t *testing.T) {
	collectUntil := func(want uint64) {
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 3000 {
			runtime.GC()
			if metrics.Read(percent); percent[0].Value.Uint64() == want {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("GOGC is %d, want %d", percent[0].Value.Uint64(), want)
	}
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	headroom.Manage()
	collectUntil(400)
	const limit = 1 << 30
	defer headroom.Limit(limit)()
	large := make([]byte, 256<<20)
	collectUntil(100)
	if got := debug.SetMemoryLimit(-1); got != limit {
		t.Errorf("a fixed limit became %d", got)
	}
	runtime.KeepAlive(large)
	collectUntil(400)
}
