package trend

import (
	"cmp"
	"maps"
	"slices"
)

// Bounds on what an Assembler remembers. A reader that starts in the middle of a window never
// gets the rest of it, so unfinished windows must give way.
const (
	maxPendingRecords = 1 << 20
	maxKnownWindows   = 1 << 14
)

// An Assembler puts windows back together for a reader of the output topic, where their records
// are spread over partitions, repeated and revised. The zero value is ready to use.
type Assembler struct {
	windows map[int64]*assembly // by end, in Unix milliseconds
	pending int
}

type assembly struct {
	revision int64
	records  map[string]Record // nil once the window is whole
}

// Add takes a record and its revision header. If that completes a window's highest revision,
// it returns the window, with no count of authors, and in Top every record that is not sensitive.
func (a *Assembler) Add(r Record, revision int64) (window Summary, whole bool) {
	end := r.WindowEnd.UnixMilli()
	w := a.windows[end]
	if w == nil || revision > w.revision {
		a.forget(end)
		a.makeRoom()
		w = &assembly{revision, map[string]Record{}}
		a.windows[end] = w
	}
	if _, repeated := w.records[r.Key]; repeated || w.records == nil || revision < w.revision {
		return Summary{}, false
	}
	w.records[r.Key] = r
	a.pending++
	if len(w.records) < r.WindowEntities {
		return Summary{}, false
	}
	records := slices.SortedFunc(maps.Values(w.records), func(a, b Record) int { return cmp.Compare(a.Rank, b.Rank) })
	a.pending -= len(records)
	w.records = nil
	return Summary{
		WindowStart: r.WindowStart, WindowEnd: r.WindowEnd, Final: r.Final, Warming: r.Warming,
		WindowPosts: r.WindowPosts, WindowEntities: len(records), Top: Shown(records),
	}, true
}

func (a *Assembler) forget(end int64) {
	if w := a.windows[end]; w != nil {
		a.pending -= len(w.records)
		delete(a.windows, end)
	}
}

// makeRoom forgets the older half of the windows when there are too many.
func (a *Assembler) makeRoom() {
	if a.windows == nil {
		a.windows = map[int64]*assembly{}
	}
	if len(a.windows) >= maxKnownWindows || a.pending >= maxPendingRecords {
		ends := slices.Sorted(maps.Keys(a.windows))
		for _, end := range ends[:len(ends)/2] {
			a.forget(end)
		}
	}
}
