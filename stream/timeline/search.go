package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hybridseg/ner"
)

// A Match is a thing or a story that a search has found, and the window in which it had most authors.
type Match struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"` // a story's title
	Type    string    `json:"type,omitempty"`
	PeakAt  time.Time `json:"peak_at"`
	Authors int       `json:"authors"`
}

// Search finds the things and stories with a name that holds some text, whatever its case and accents.
// Each list has the most talked about first.
func (t Timeline) Search(text string) (things, stories []Match) {
	wanted := ner.Key(text)
	holds := func(key string) bool { return wanted != "" && strings.Contains(key, wanted) }
	var foundThings, foundStories matches
	for _, w := range slices.Backward(t) {
		for _, c := range w.Counts {
			if foundThings.byID[c.ID] != nil || holds(c.Key) || slices.ContainsFunc(c.Aliases, holds) {
				foundThings.note(Match{c.ID, c.Name, c.Type, w.End, int(c.Authors)}, c.FormerIDs)
			}
		}
		for _, s := range w.Stories {
			if foundStories.byID[s.ID] != nil || slices.ContainsFunc(s.Keys, holds) {
				foundStories.note(Match{s.ID, s.Title, "", w.End, s.Authors}, s.FormerIDs)
			}
		}
	}
	return foundThings.sorted(), foundStories.sorted()
}

// matches are noted from the newest window back, so each has its latest id and name.
type matches struct {
	all  []*Match
	byID map[string]*Match
}

func (m *matches) note(seen Match, formerIDs []string) {
	if m.byID == nil {
		m.byID = map[string]*Match{}
	}
	match := m.byID[seen.ID]
	if match == nil {
		match = new(seen)
		m.all, m.byID[seen.ID] = append(m.all, match), match
	}
	if seen.Authors > match.Authors {
		match.PeakAt, match.Authors = seen.PeakAt, seen.Authors
	}
	for _, id := range formerIDs {
		m.byID[id] = match
	}
}

func (m *matches) sorted() []Match {
	list := make([]Match, len(m.all))
	for i, match := range m.all {
		list[i] = *match
	}
	slices.SortStableFunc(list, func(a, b Match) int { return cmp.Compare(b.Authors, a.Authors) })
	return list
}
