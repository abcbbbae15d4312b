package baseline_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"hybridseg/internal/wire"
	"hybridseg/stream/internal/baseline"
)

func TestAFullBaselineStaysBoundedAndLearnsNewcomers(t *testing.T) {
	var b baseline.Baseline
	for window := range 16 {
		present := map[string]float64{strings.Repeat("long", 10_000): 1e5}
		passing := 2_000
		if window >= 8 { // a quieter time, in which it is among the most named
			present["newcomer"], passing = 2, 500
		}
		for i := range passing {
			present[fmt.Sprint("passing ", window, " ", i)] = 1000
		}
		for i := range 3_000 {
			present[fmt.Sprint("rare ", window, " ", i)] = 1
		}
		b.Advance(0.9, 1e6)
		for key, voices := range present {
			b.Add(key, voices)
		}
		b.Trim(maps.All(present))
	}
	data := b.Append(nil)
	r := wire.NewReader(data)
	if _, keys := r.Amount(), r.Count(); keys != baseline.MaxKeys || len(data) > 1<<20 {
		t.Errorf("%d keys in %d bytes, want a full baseline of under 1 MiB", keys, len(data))
	}
	if expected := b.Share("newcomer") * 1e6; expected < 1 {
		t.Errorf("after 8 windows of 2 voices, %v are expected", expected)
	}
}
