package timeline

import (
	"slices"
	"time"

	"hybridseg/ner"
)

// aliasReach is how far from a window its aliases are trusted. A surname may mean another tomorrow.
const aliasReach = time.Hour

// Count returns what a window says of a thing, as the thing was known at some time. The things that
// were merged into it since are added up, so a merge is no gain.
func (w *Window) Count(thing *Thing, known time.Time) (authors int, expected float64) {
	counted := make([]*Count, 0, 8)
	add := func(c *Count) {
		if c != nil && !slices.Contains(counted, c) {
			counted, authors, expected = append(counted, c), authors+int(c.Authors), max(expected, float64(c.Expected))
		}
	}
	addNamed := func(key string) {
		if c := w.ByKey(key); c != nil && (c.Type == thing.Type || c.Type == ner.Other || thing.Type == ner.Other) {
			add(c)
		}
	}
	add(w.ByID(thing.ID))
	for _, id := range thing.FormerIDs {
		add(w.ByID(id))
	}
	if len(counted) == 0 {
		addNamed(thing.Key)
	}
	if w.End.Before(known) && known.Sub(w.End) <= aliasReach {
		for _, alias := range thing.Aliases {
			addNamed(alias)
		}
	}
	return authors, expected
}

// TrailLength is how many windows a Trail looks at.
const TrailLength = 12

// A Trail is how a thing or a story came to where it is in one window.
type Trail struct {
	// Authors has a place for each slide up to the window's own, so a silence shows as zeros.
	Authors [TrailLength]int `json:"recent_authors"`
	Change  Change           `json:"change"`
	Gain    int              `json:"gain"` // in authors, since the window before
}

// A Change says how to read a Trail's Gain.
type Change string

// The kinds of change.
const (
	Exactly Change = "exactly"
	New     Change = "new"      // nobody named it in the window before
	AtLeast Change = "at_least" // it had too few authors then for the timeline to keep its count
	Unknown Change = "unknown"  // the window before is not known
)

// Trail returns that of a thing in the latest window.
func (t Timeline) Trail(thing *Thing) Trail {
	trail, before := t.trail(func(w *Window) int {
		authors, _ := w.Count(thing, t.Latest().End)
		return authors
	})
	if trail.Change == New && before != nil && before.Unlisted > 0 {
		if trail.Change, trail.Gain = AtLeast, trail.Gain-before.Unlisted; trail.Gain <= 0 {
			trail.Change, trail.Gain = Unknown, 0
		}
	}
	return trail
}

// StoryTrail returns that of a story in the latest window.
func (t Timeline) StoryTrail(story *Story) Trail {
	trail, _ := t.trail(func(w *Window) int { return w.StoryAuthors(story) })
	return trail
}

// StoryAuthors returns how many a window gives a story, or the largest of those that it has taken in.
func (w *Window) StoryAuthors(story *Story) (authors int) {
	for _, s := range w.Stories {
		if s.ID == story.ID || slices.Contains(story.FormerIDs, s.ID) {
			authors = max(authors, s.Authors)
		}
	}
	return authors
}

// trail also returns the window one slide before the latest, if there is one.
func (t Timeline) trail(authorsIn func(*Window) int) (trail Trail, before *Window) {
	const last = TrailLength - 1
	now, recent := t.Latest(), t.Last(TrailLength)
	slide := max(now.End.Sub(now.Start), thinnedStep) // a reader of the records is not told it
	for i := range recent[1:] {
		slide = min(slide, recent[i+1].End.Sub(recent[i].End))
	}
	for _, w := range recent {
		if slides := int(now.End.Sub(w.End) / slide); slides <= last {
			if trail.Authors[last-slides] = authorsIn(w); slides == 1 {
				before = w
			}
		}
	}
	trail.Gain = trail.Authors[last] - trail.Authors[last-1]
	switch {
	case len(t) == 1 && !now.Warming: // a stream's first window is warming
		trail.Change, trail.Gain = Unknown, 0
	case trail.Authors[last-1] == 0:
		trail.Change = New
	default:
		trail.Change = Exactly
	}
	return trail, before
}

// Thing returns the thing that has or had an id, as it was last counted, and the window of that count.
func (t Timeline) Thing(id string) (*Thing, *Window) {
	for _, w := range slices.Backward(t) {
		if c := w.ByID(id); c != nil {
			return c.Thing, w
		}
		if at := slices.IndexFunc(w.Counts, func(c Count) bool { return slices.Contains(c.FormerIDs, id) }); at >= 0 {
			return w.Counts[at].Thing, w
		}
	}
	return nil, nil
}

// Story returns the story that has or had an id, as it was last told, and the window that told it.
func (t Timeline) Story(id string) (*Story, *Window) {
	for _, w := range slices.Backward(t) {
		if at := slices.IndexFunc(w.Stories, func(s Story) bool { return s.ID == id || slices.Contains(s.FormerIDs, id) }); at >= 0 {
			return &w.Stories[at], w
		}
	}
	return nil, nil
}
