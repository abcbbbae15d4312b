package baseline_test

import (
	"bytes"
	"maps"
	"testing"

	"hybridseg/internal/wire"
	"hybridseg/stream/internal/baseline"
)

func TestASketchIsBoundedAndNeverUnderrates(t *testing.T) {
	const keys, all = 300_000, 10_000_000
	weights := map[uint64]int64{}
	for key := range uint64(keys) {
		weights[key*key] = int64(1 + 100_000/(key+1))
	}
	var sketch, stored baseline.Sketch
	sketch.Advance(1, 1, all, maps.All(weights))
	data := sketch.Append(nil)
	stored.Read(wire.NewReader(data))
	if len(data) > 330_000 || !bytes.Equal(stored.Append(nil), data) {
		t.Errorf("its %d bytes are too many, or do not read back", len(data))
	}
	for key, weight := range weights {
		if got := stored.Share(key) * all; got < 0.999*float64(weight) || weight > 1000 && got > 1.1*float64(weight) {
			t.Fatalf("a key of weight %d is given %.0f", weight, got)
		}
	}
}
