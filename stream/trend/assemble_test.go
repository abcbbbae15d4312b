package trend_test

import (
	"slices"
	"testing"

	"hybridseg/stream/trend"
)

func TestAssemblerKeepsTheHighestRevisionWhole(t *testing.T) {
	var assembler trend.Assembler
	for i, step := range []struct {
		end      float64
		revision int64
		key      string
		rank     int
		want     []string
	}{
		{1, 1, "b", 2, nil},
		{1, 1, "b", 2, nil}, // a repeat
		{2, 1, "x", 1, nil}, // another window
		{1, 1, "a", 1, []string{"a", "b"}},
		{1, 1, "a", 1, nil}, // the whole window again
		{1, 1, "b", 2, nil},
		{2, 2, "z", 2, nil}, // revised before it was whole
		{2, 1, "y", 2, nil},
		{2, 2, "w", 1, []string{"w", "z"}},
		{1, 3, "c", 1, nil}, // revised afterwards
		{1, 3, "a", 2, []string{"c", "a"}},
	} {
		window, whole := assembler.Add(trend.Record{WindowEnd: minute(step.end), Key: step.key, Rank: step.rank, WindowEntities: 2}, step.revision)
		if got := keys(trend.Report{Records: window.Top}); whole != (step.want != nil) || !slices.Equal(got, step.want) {
			t.Errorf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}
