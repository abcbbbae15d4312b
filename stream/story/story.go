// Package story tells what is happening in a window, from the terms that are bursting in it.
//
// Memory.Tell groups the terms by the posts that they share (group.go), picks each group's members
// and title (title.go), finds when it began and how it is going (course.go), and gives it the id of
// the story that it continues (memory.go). Telling changes nothing, so a window that is still open
// may be told any number of times. Memory.Learn takes the telling of a final one.
package story

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// The kinds of member.
const (
	Entity  = "entity"
	Phrase  = "phrase"
	Hashtag = "hashtag"
)

// The statuses of a story. It is New in its first window only.
const (
	New    = "new"
	Rising = "rising"
	Steady = "steady"
	Fading = "fading"
)

// The most stories that a window has, and the most members that a story has.
const MaxStories, MaxMembers = 20, 8

// A Story is one event, as one window shows it.
type Story struct {
	WindowStart time.Time      `json:"window_start"`
	WindowEnd   time.Time      `json:"window_end"`
	Final       bool           `json:"final"`
	Warming     bool           `json:"warming,omitempty"`
	ID          string         `json:"id"`
	FormerIDs   []string       `json:"former_ids,omitempty"`
	Rank        int            `json:"rank"`
	Title       string         `json:"title"`
	Status      string         `json:"status"`
	StartedAt   time.Time      `json:"started_at"`
	Posts       int            `json:"posts"`
	Authors     int            `json:"authors"`
	Score       float64        `json:"score"`
	TimesUsual  float64        `json:"times_usual"` // the voices of its lead, over those expected
	Languages   map[string]int `json:"languages"`
	SampleIDs   []string       `json:"sample_ids"`
	Members     []Member       `json:"members"`
}

// A Member is a name, phrase or hashtag of a story.
type Member struct {
	Kind    string   `json:"kind"`
	ID      string   `json:"id,omitempty"`
	Key     string   `json:"key"`
	Name    string   `json:"name"`
	Type    string   `json:"type,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
	Authors int      `json:"authors"`
}

// A Term is a name, phrase or hashtag that more people are using than usual.
type Term struct {
	Member                  // less its Authors
	Voices, Expected, Score float64
	Clarity                 float64 // how much it says by itself, for a title; 0 is taken as 1
	Posts                   []int32 // those that hold it, each once
}

// A Window is what there is to tell.
type Window struct {
	Start, End time.Time
	Warming    bool
	Terms      []Term // in any order, each with its own key
	Posts      []Post
	Voices     float64 // of all the posts
	// Stories under MinScore, or past the first Top if that is not 0, are followed but not told.
	MinScore float64
	Top      int
	// Crowd describes some of the posts, which it may reorder.
	Crowd func(posts []int32) Crowd
}

// A Post is all that grouping needs to know of one.
type Post struct {
	Weight int32 // how much of a voice it is, in any unit
	Offset int32 // from the window's start, in seconds
}

// A Crowd is the people behind some posts.
type Crowd struct {
	Authors   int
	Languages map[string]int
	SampleIDs []string
}

// A Telling is a window's stories, and what Learn needs of them.
type Telling struct {
	Stories []Story // in rank order; Final is left to the caller

	start, end time.Time
	traces     []trace
}

// Tell returns a window's stories.
func (m *Memory) Tell(w Window) Telling {
	t := Telling{Stories: []Story{}, start: w.Start, end: w.End}
	past := m.recall(w.Start, w.End)
	groups := groupTerms(&w, past)
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.score, a.score) })
	groups = groups[:min(len(groups), MaxStories)]
	t.traces = past.follow(groups, max(m.through, w.Start.UnixMilli()), w.End)
	titling := map[*Term]bool{}
	for i, g := range groups {
		g.chooseTitle(t.traces[i].title, titling)
	}
	for i, g := range groups {
		trace := &t.traces[i]
		score := math.Round(g.score*100) / 100
		if score < w.MinScore || w.Top > 0 && len(t.Stories) >= w.Top || score < g.leastScore()*leastToLead(&w) {
			continue
		}
		s := Story{
			WindowStart: w.Start, WindowEnd: w.End, Warming: w.Warming,
			ID: trace.id, FormerIDs: trace.formerIDs, Rank: len(t.Stories) + 1, Status: g.terms[0].status,
			StartedAt: time.UnixMilli(trace.started).UTC(), Posts: len(g.posts), Score: score,
		}
		s.TimesUsual = math.Round(10*g.terms[0].Voices/max(1, g.terms[0].Expected)) / 10
		if trace.title == "" {
			s.Status = New
		}
		s.Title, s.Members = g.describe(titling, w.Crowd)
		trace.title = s.Title
		s.SampleIDs = w.Crowd(g.typicalPosts()).SampleIDs
		crowd := w.Crowd(g.posts)
		s.Authors, s.Languages = crowd.Authors, crowd.Languages
		t.Stories = append(t.Stories, s)
	}
	return t
}
