package timeline_test

import (
	"fmt"
	"time"

	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

func ExampleTimeline_Trail() {
	window := func(minute int, records ...trend.Record) *timeline.Window {
		end := time.Date(2024, time.March, 1, 12, minute, 0, 0, time.UTC)
		return timeline.NewWindow(trend.Summary{WindowStart: end.Add(-5 * time.Minute), WindowEnd: end, Top: records})
	}
	merged := trend.Record{ID: "a", FormerIDs: []string{"b"}, Key: "dara quill", Authors: 50}
	past := timeline.Timeline{
		window(5, trend.Record{ID: "a", Key: "dara quill", Authors: 4}, trend.Record{ID: "b", Key: "quill", Authors: 30}),
		window(6, merged),
	}
	trail := past.Trail(new(timeline.ThingOf(&merged)))
	fmt.Println(trail.Authors[9:], trail.Change, trail.Gain)
	// Output: [0 34 50] exactly 16
}
