package web

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"hybridseg/stream/timeline"
)

var (
	errNoThing = refusal{http.StatusNotFound, "no window that is kept has a thing with this id"}
	errNoStory = refusal{http.StatusNotFound, "no window that is kept has a story with this id"}
)

// A point is one window of a history.
type point struct {
	WindowEnd time.Time `json:"window_end"`
	Authors   int       `json:"authors"`
	Expected  float64   `json:"expected,omitempty"`
}

func historyOf(t timeline.Timeline, count func(*timeline.Window) (authors int, expected float64)) (history []point) {
	for _, w := range t {
		if authors, expected := count(w); authors > 0 {
			history = append(history, point{w.End, authors, math.Round(expected*100) / 100})
		}
	}
	return history
}

func (q query) cut(history []point) []point {
	return last(slices.DeleteFunc(history, func(p point) bool { return !p.WindowEnd.After(q.after) }), q.limit)
}

// sceneOrNone takes a time before the first window to have had nothing in it.
func (r request) sceneOrNone() (scene, error) {
	s, err := r.sceneAt(r.at)
	if errors.Is(err, errNoWindow) {
		err = nil
	}
	return s, err
}

func thingCourse(r request) (any, error) {
	thing, seen := r.Timeline.Thing(r.id)
	if thing == nil {
		return nil, errNoThing
	}
	answer := struct {
		*timeline.Thing
		Wikipedia   string     `json:"wikipedia,omitempty"`
		Wikidata    string     `json:"wikidata,omitempty"`
		Description string     `json:"description,omitempty"`
		Record      *thingView `json:"record"`
		History     []point    `json:"history"`
	}{Thing: thing}
	ids := append([]string{r.id, thing.ID}, thing.FormerIDs...)
	history := historyOf(r.Timeline, func(w *timeline.Window) (int, float64) { return w.Count(thing, seen.End) })
	s, err := r.sceneOrNone()
	record := s.record(ids...)
	if record != nil {
		answer.Record = new(s.thing(*record))
	} else if err == nil && len(history) > 0 { // it is likeliest to have a record at its peak
		s, err = r.sceneAt(slices.MaxFunc(history, func(a, b point) int { return cmp.Compare(a.Authors, b.Authors) }).WindowEnd)
		record = s.record(ids...)
	}
	if record != nil {
		answer.Wikipedia, answer.Wikidata, answer.Description = record.Wikipedia, record.Wikidata, record.Description
	}
	answer.History = r.cut(history)
	return answer, err
}

func storyCourse(r request) (any, error) {
	brief, _ := r.Timeline.Story(r.id)
	if brief == nil {
		return nil, errNoStory
	}
	answer := struct {
		ID        string     `json:"id"`
		Title     string     `json:"title"`
		StartedAt time.Time  `json:"started_at"`
		Record    *storyView `json:"record"`
		History   []point    `json:"history"`
	}{ID: brief.ID, Title: brief.Title, StartedAt: brief.StartedAt}
	answer.History = r.cut(historyOf(r.Timeline, func(w *timeline.Window) (int, float64) { return w.StoryAuthors(brief), 0 }))
	s, err := r.sceneOrNone()
	if told := s.told(append([]string{r.id, brief.ID}, brief.FormerIDs...)...); told != nil {
		answer.Record = new(s.story(*told))
	}
	return answer, err
}

func search(r request) (any, error) {
	const usualLimit, most = 20, 200
	if strings.TrimSpace(r.text) == "" {
		return nil, refusal{http.StatusBadRequest, "q must hold a name, or part of one"}
	}
	things, stories := r.Timeline.Search(r.text)
	n := min(cmp.Or(r.limit, usualLimit), most)
	return map[string]any{"things": first(things, n), "stories": first(stories, n)}, nil
}
