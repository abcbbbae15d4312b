package table

import (
	"fmt"
	"math"
	"slices"

	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

const historyLength = timeline.TrailLength

// A history holds the latest windows. The page reads its own alike, so the two agree.
type history struct {
	windows timeline.Timeline
	shown   timeline.Timeline // up to the window that was added last
}

// add records a window, in place of any earlier revision, and reports whether it is the latest.
func (h *history) add(summary trend.Summary) bool {
	window, later := timeline.NewWindow(summary), h.windows.After(summary.WindowEnd)
	if len(summary.Top) == trend.SummaryTop && summary.WindowEntities > trend.SummaryTop { // a record of the windows topic, as it is
		window.Unlisted = summary.WindowAuthors
	}
	h.shown = append(slices.Clone(h.windows.Until(window.End.Add(-1))), window)
	h.windows = slices.Concat(h.shown, later).Last(historyLength)
	return len(later) == 0
}

// trail returns that of a record of the window that was added last.
func (h *history) trail(r trend.Record) timeline.Trail {
	return h.shown.Trail(new(timeline.ThingOf(&r)))
}

// change gives the gain in authors since the window before.
func change(trail timeline.Trail) string {
	switch {
	case trail.Change == timeline.New:
		return "new"
	case trail.Change != timeline.Exactly:
		return "?"
	case trail.Gain == 0:
		return "0"
	}
	return fmt.Sprintf("%+d", trail.Gain)
}

// sparkline scales each row to its own peak. A window without the entity is blank.
func sparkline(trail timeline.Trail) string {
	bars := []rune(" ▁▂▃▄▅▆▇█")
	peak := float64(max(1, slices.Max(trail.Authors[:])))
	var line []rune
	for _, authors := range trail.Authors {
		line = append(line, bars[int(math.Ceil(float64(max(authors, 0))/peak*float64(len(bars)-1)))])
	}
	return string(line)
}
