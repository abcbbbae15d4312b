package trend

import (
	"slices"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/internal/thing"
	"hybridseg/stream/lists"
	"hybridseg/stream/post"
	"hybridseg/stream/story"
)

// A Count is what one window's posts say, set against the memory of earlier windows. It is for one
// goroutine at a time.
type Count struct {
	Start, End time.Time
	Posts      int // after filters, with each id once
	Authors    int
	Outcome    Outcome // of the posts that were in no earlier window, so that windows' figures add up
	Rounds     int     // of pseudo-feedback

	engine  *Engine
	mute    *lists.Mute
	number  int64
	paneEnd time.Time // posts before it are in no later window
	warming bool

	cohorts []*Judged
	posts   []seat
	result  *ner.Result // which numbers the posts alike

	crowds
	whole crowd
	things
	phrases phrases
	telling story.Telling
}

// Count closes a window from its cohorts, less the posts that are gone. It changes no argument, so
// a window that is still open may be counted any number of times.
func (e *Engine) Count(window int64, cohorts []*Judged, gone *post.Retractions, m *Memory) *Count {
	c := &Count{
		Start: e.Windows.Start(window), End: e.Windows.End(window), paneEnd: e.Windows.Start(window + 1),
		engine: e, mute: e.Mute.Current(), number: window,
		cohorts: slices.SortedFunc(slices.Values(cohorts), func(a, b *Judged) int { return a.Compare(b.Cohort) }),
	}
	c.warming = m.isWarming(c)
	groups := c.seatMembers(gone)
	if c.Posts = len(c.posts); c.Posts == 0 {
		return c
	}
	c.result = e.Pipeline.RecognizeGroups(groups...)
	c.Rounds = c.result.Rounds
	c.crowds = newCrowds(c.weigh())
	sightings := c.sight()
	c.whole = c.crowdOfAll()
	c.Authors = c.whole.authors
	c.countThings(m, sightings)
	c.countPhrases()
	c.tellStories(m)
	return c
}

func (c *Count) window() thing.Window {
	return thing.Window{End: c.End, Length: c.engine.Windows.Length, Slide: c.engine.Windows.Slide, Pipeline: c.engine.Pipeline}
}
