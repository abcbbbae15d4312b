package table

import (
	"fmt"
	"math"
	"slices"
	"time"

	"hybridseg/stream/trend"
)

const historyLength = 12

// A history holds the authors of each key in the latest windows, oldest first.
type history []pastWindow

type pastWindow struct {
	end     time.Time
	authors map[string]int
}

func (h history) find(end time.Time) (int, bool) {
	return slices.BinarySearchFunc(h, end, func(w pastWindow, end time.Time) int { return w.end.Compare(end) })
}

// add records a window, in place of any earlier revision, and reports whether it is the latest.
func (h *history) add(window trend.Summary) bool {
	past := pastWindow{window.WindowEnd, make(map[string]int, len(window.Top))}
	for _, r := range window.Top {
		past.authors[r.Key] = r.Authors
	}
	at, known := h.find(past.end)
	if known {
		(*h)[at] = past
	} else {
		*h = slices.Insert(*h, at, past)
	}
	isLatest := at == len(*h)-1
	*h = (*h)[max(0, len(*h)-historyLength):]
	return isLatest
}

// of follows an entity whose key was then one of its present aliases.
func (w pastWindow) of(r trend.Record) int {
	authors := w.authors[r.Key]
	if authors == 0 {
		for _, alias := range r.Aliases {
			authors = max(authors, w.authors[alias])
		}
	}
	return authors
}

// change gives the gain in authors since the window before.
func (h history) change(window trend.Summary, r trend.Record) string {
	at, _ := h.find(window.WindowEnd)
	if at == 0 || h[at-1].of(r) == 0 {
		return "new"
	}
	if gain := r.Authors - h[at-1].of(r); gain != 0 {
		return fmt.Sprintf("%+d", gain)
	}
	return "0"
}

// sparkline scales each row to its own peak. A window without the entity is blank.
func (h history) sparkline(r trend.Record) string {
	bars := []rune(" ▁▂▃▄▅▆▇█")
	peak := 1.0
	for _, w := range h {
		peak = max(peak, float64(w.of(r)))
	}
	line := slices.Repeat(bars[:1], historyLength-len(h))
	for _, w := range h {
		line = append(line, bars[int(math.Ceil(float64(max(w.of(r), 0))/peak*float64(len(bars)-1)))])
	}
	return string(line)
}
