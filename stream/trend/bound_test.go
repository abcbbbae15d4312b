package trend

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hybridseg/ner"
)

// Counts are made directly here, as recognising this many names would take minutes.
func TestAFullBaselineStaysBoundedAndLearnsNewcomers(t *testing.T) {
	engine := Engine{Windows: Windows{Length: time.Minute, Slide: time.Minute}}
	var baseline Baseline
	var count *Count
	for window := range int64(16) {
		count = engine.Count(window, nil)
		count.Posts, count.whole = 1e6, crowd{voices: 1e6, weight: 2, paneWeight: 2}
		add := func(key string, voices float64) {
			count.entities = append(count.entities, tally{
				Entity: &ner.Entity{Key: key, Aliases: []string{"the " + key}},
				crowd:  crowd{voices: voices, weight: 2, paneWeight: 2}, aliasWeights: []weight{1},
			})
		}
		add(strings.Repeat("long", 10_000), 1e5)
		for i := range 2_000 {
			add(fmt.Sprint("passing ", window, " ", i), 1000)
		}
		if window >= 8 {
			add("newcomer", 2)
			count.entities = count.entities[1500:] // a quieter time, in which it is among the most named
		}
		for i := range 3_000 {
			add(fmt.Sprint("rare ", window, " ", i), 1)
		}
		baseline.Advance(count)
		if data, _ := baseline.MarshalBinary(); len(baseline.names) > maxNames || len(baseline.ties) > maxTies || len(data) > 1<<20 {
			t.Fatalf("window %d: %d names and %d ties in %d bytes", window, len(baseline.names), len(baseline.ties), len(data))
		}
	}
	if len(baseline.names) != maxNames {
		t.Fatalf("the baseline has only %d names, so its bound was not tested", len(baseline.names))
	}
	if share, _ := baseline.recall(&ner.Entity{Key: "newcomer", Aliases: []string{"the newcomer"}}, count); share*1e6 < 1 {
		t.Errorf("after 8 windows of 2 voices, %v are expected", share*1e6)
	}
}
