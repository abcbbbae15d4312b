package web

import (
	"net/http"
	"slices"
	"time"

	"hybridseg/stream/story"
	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

var errNoWindow = refusal{http.StatusNotFound, "no window that is kept had ended by then"}

// A scene is one window, with the windows that led to it.
type scene struct {
	past    timeline.Timeline // which ends with it
	summary trend.Summary     // with every record that is kept
}

// A decoded window is kept, since most who ask at one time ask about the same one.
type decoded struct {
	window  *timeline.Window
	summary trend.Summary
}

func (r request) sceneAt(at time.Time) (scene, error) {
	past := r.Timeline.Until(at)
	if len(past) == 0 {
		return scene{}, errNoWindow
	}
	d := r.decoded.Load()
	if d == nil || d.window != past.Latest() {
		summary, err := past.Latest().Summary()
		if err != nil {
			return scene{}, err
		}
		d = &decoded{past.Latest(), summary}
		r.decoded.Store(d)
	}
	return scene{past, d.summary}, nil
}

// A thingView is an entity record, and how the thing came there.
type thingView struct {
	trend.Record
	timeline.Trail
	NamedWith []namedThing `json:"named_with"`
}

type namedThing struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
}

// A storyView is a story, how it came there, and the records of the things among its members.
type storyView struct {
	story.Story
	timeline.Trail
	Things []thingView `json:"things"`
}

func (s scene) thing(r trend.Record) thingView {
	v := thingView{r, s.past.Trail(new(timeline.ThingOf(&r))), []namedThing{}}
	for _, key := range r.Related {
		if c := s.past.Latest().ByKey(key); c != nil {
			v.NamedWith = append(v.NamedWith, namedThing{c.ID, c.Name, c.Type})
		}
	}
	return v
}

func (s scene) story(told story.Story) storyView {
	v := storyView{told, s.past.StoryTrail(&timeline.Story{ID: told.ID, FormerIDs: told.FormerIDs}), []thingView{}}
	for _, m := range told.Members {
		if r := s.record(m.ID); r != nil {
			v.Things = append(v.Things, s.thing(*r))
		}
	}
	return v
}

// record returns the record of the first of some ids that has one, or nil.
func (s scene) record(ids ...string) *trend.Record { return find(s.summary.Top, ids, recordID) }

// told is like record.
func (s scene) told(ids ...string) *story.Story { return find(s.summary.Stories, ids, storyID) }

func recordID(r *trend.Record) string { return r.ID }
func storyID(s *story.Story) string   { return s.ID }

func find[T any](items []T, ids []string, idOf func(*T) string) *T {
	for _, id := range ids {
		for i := range items {
			if idOf(&items[i]) == id {
				return &items[i]
			}
		}
	}
	return nil
}

// A windowView is a window record whose entities and stories say how they came there.
type windowView struct {
	trend.Summary
	Top       []thingView `json:"top"`
	Stories   []storyView `json:"stories"`
	Types     []string    `json:"types"` // by which it could be filtered
	Languages []string    `json:"languages"`
}

func (s scene) filtered(q query) windowView {
	whole := s.summary
	whole.Top, whole.Stories = slices.Clone(whole.Top), slices.Clone(whole.Stories)
	v := windowView{q.filter(whole), []thingView{}, []storyView{}, []string{}, []string{}}
	for _, r := range v.Summary.Top {
		v.Top = append(v.Top, s.thing(r))
	}
	for _, told := range v.Summary.Stories {
		v.Stories = append(v.Stories, s.story(told))
	}
	for _, r := range s.summary.Top {
		v.Types = append(v.Types, r.Type)
		for lang := range r.Languages {
			if timeline.IsIn(r.Languages, lang) {
				v.Languages = append(v.Languages, lang)
			}
		}
	}
	slices.Sort(v.Types)
	slices.Sort(v.Languages)
	v.Types, v.Languages = slices.Compact(v.Types), slices.Compact(v.Languages)
	return v
}

func oneWindow(r request) (any, error) {
	s, err := r.sceneAt(r.at)
	if err != nil {
		return nil, err
	}
	return s.filtered(r.query), nil
}

func storyList(r request) (any, error) {
	answer := struct {
		WindowEnd time.Time   `json:"window_end,omitzero"`
		Stories   []storyView `json:"stories"`
	}{Stories: []storyView{}}
	if len(r.Timeline) == 0 && r.at.Equal(endOfTime) {
		return answer, nil
	}
	s, err := r.sceneAt(r.at)
	if err != nil {
		return nil, err
	}
	answer.WindowEnd, answer.Stories = s.summary.WindowEnd, s.filtered(r.query).Stories
	return answer, nil
}

func windowList(r request) (any, error) {
	type lead struct {
		ID        string    `json:"id"`
		Title     string    `json:"title"`
		StartedAt time.Time `json:"started_at"`
		Authors   int       `json:"authors"`
	}
	type brief struct {
		WindowEnd time.Time `json:"window_end"`
		Final     bool      `json:"final"`
		Posts     int       `json:"window_posts"`
		Lead      *lead     `json:"lead,omitempty"`
	}
	windows := []brief{}
	for _, w := range last(r.Timeline.Until(r.at).After(r.after), r.limit) {
		b := brief{w.End, w.Final, w.Posts, nil}
		if len(w.Stories) > 0 {
			s := w.Stories[0]
			b.Lead = &lead{s.ID, s.Title, s.StartedAt, s.Authors}
		}
		windows = append(windows, b)
	}
	return map[string]any{"windows": windows}, nil
}
