// Package timeline looks back over published windows: which of them a group keeps (keep.go), in what
// form (format.go), how a thing or a story has gone (course.go), and where a name occurs (search.go).
// It knows no servers, and holds no post's text.
package timeline

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"hybridseg/stream/trend"
)

// A Window is a published window as the timeline knows it. It never changes.
type Window struct {
	Start    time.Time `json:"start"`
	End      time.Time `json:"end"`
	Final    bool      `json:"final"`
	Warming  bool      `json:"warming,omitempty"`
	Revision int64     `json:"revision"` // also the time of its publication, in Unix microseconds
	Posts    int       `json:"posts"`
	Stories  []Story   `json:"stories,omitempty"`  // in rank order
	Counts   []Count   `json:"counts,omitempty"`   // in order of id
	Unlisted int       `json:"unlisted,omitempty"` // the most authors that a thing with no count may have had

	byKey           []int32 // indexes of Counts
	summary, others []byte  // compressed
}

// A Thing is what a thing was called in some window.
type Thing struct {
	ID        string   `json:"id"`
	FormerIDs []string `json:"former_ids,omitempty"`
	Key       string   `json:"key"`
	Name      string   `json:"name"`
	Type      string   `json:"type"`
	Aliases   []string `json:"aliases,omitempty"`
}

// ThingOf returns the thing of a record.
func ThingOf(r *trend.Record) Thing {
	return Thing{r.ID, r.FormerIDs, r.Key, r.Name, r.Type, r.Aliases}
}

// A Count is how much a thing was talked about in one window.
type Count struct {
	*Thing
	Authors  int32   `json:"authors"`
	Expected float32 `json:"expected"`
}

// A Story is a story in brief.
type Story struct {
	ID        string    `json:"id"`
	FormerIDs []string  `json:"former_ids,omitempty"`
	Title     string    `json:"title"`
	StartedAt time.Time `json:"started_at"`
	Authors   int       `json:"authors"`
	Score     float64   `json:"score"`
	Keys      []string  `json:"keys,omitempty"` // of its members
}

// NewWindow returns a window that counts every record in a summary's Top. It keeps no records.
func NewWindow(s trend.Summary) *Window {
	w := &Window{Start: s.WindowStart, End: s.WindowEnd, Final: s.Final, Warming: s.Warming, Posts: s.WindowPosts}
	things := make([]Thing, len(s.Top))
	w.Counts = make([]Count, len(s.Top))
	for i := range s.Top {
		things[i] = ThingOf(&s.Top[i])
		w.Counts[i] = Count{&things[i], int32(s.Top[i].Authors), float32(s.Top[i].Expected)}
	}
	slices.SortFunc(w.Counts, func(a, b Count) int { return strings.Compare(a.ID, b.ID) })
	for _, told := range s.Stories {
		brief := Story{told.ID, told.FormerIDs, told.Title, told.StartedAt, told.Authors, told.Score, nil}
		for _, m := range told.Members {
			brief.Keys = append(brief.Keys, m.Key)
		}
		w.Stories = append(w.Stories, brief)
	}
	w.index()
	return w
}

func (w *Window) index() {
	w.byKey = make([]int32, len(w.Counts))
	for i := range w.byKey {
		w.byKey[i] = int32(i)
	}
	slices.SortFunc(w.byKey, func(a, b int32) int { return strings.Compare(w.Counts[a].Key, w.Counts[b].Key) })
}

// ByID returns the count of the thing with an id, or nil.
func (w *Window) ByID(id string) *Count {
	at, found := slices.BinarySearchFunc(w.Counts, id, func(c Count, id string) int { return strings.Compare(c.ID, id) })
	if !found || id == "" {
		return nil
	}
	return &w.Counts[at]
}

// ByKey returns the count of the thing with a key, or nil.
func (w *Window) ByKey(key string) *Count {
	at, found := slices.BinarySearchFunc(w.byKey, key, func(i int32, key string) int { return strings.Compare(w.Counts[i].Key, key) })
	if !found {
		return nil
	}
	return &w.Counts[w.byKey[at]]
}

// A Timeline is some windows, the oldest first, each with another end.
type Timeline []*Window

// Of puts windows in order, and takes the highest revision of each.
func Of(windows []*Window) Timeline {
	sorted := slices.SortedFunc(slices.Values(windows), func(a, b *Window) int {
		return cmp.Or(a.End.Compare(b.End), cmp.Compare(b.Revision, a.Revision))
	})
	return slices.CompactFunc(sorted, func(a, b *Window) bool { return a.End.Equal(b.End) })
}

// Until returns the windows that had ended by some time.
func (t Timeline) Until(at time.Time) Timeline {
	return t[:sort.Search(len(t), func(i int) bool { return t[i].End.After(at) })]
}

// After returns the windows that end after some time.
func (t Timeline) After(at time.Time) Timeline { return t[len(t.Until(at)):] }

// Last returns the newest n windows.
func (t Timeline) Last(n int) Timeline { return t[max(0, len(t)-n):] }

// Latest returns the newest window, or nil.
func (t Timeline) Latest() *Window {
	if len(t) == 0 {
		return nil
	}
	return t[len(t)-1]
}
