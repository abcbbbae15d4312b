package trend

import (
	"time"

	"hybridseg/ner"
	"hybridseg/stream/lists"
)

// A Count is what one window's posts say, before any comparison with earlier windows.
type Count struct {
	Start, End time.Time
	Posts      int // after filters, with each id once
	Authors    int
	Duplicates int // copies dropped here that were in no earlier window, so that windows' figures add up
	Rounds     int // of pseudo-feedback

	paneEnd  time.Time // posts before it are in no later window
	whole    crowd
	entities []tally // in key order
	posts    []*Post
	result   *ner.Result
	mute     *lists.Mute
}

// Count recognises and counts a window. posts may be in any order, and may hold copies and
// posts of other windows. The count refers to them, so they must not change afterwards.
func (e *Engine) Count(window int64, posts []*Post) *Count {
	return (&Counter{Engine: e}).Count(window, posts)
}

// Count is Engine.Count. It is fastest if a pane's posts come in the same order each time.
func (counter *Counter) Count(window int64, posts []*Post) *Count {
	e := counter.Engine
	c := &Count{
		Start:   e.Windows.Start(window),
		End:     e.Windows.End(window),
		paneEnd: e.Windows.Start(window + 1),
		mute:    e.Mute.Current(),
	}
	c.posts, c.Duplicates = e.members(window, posts, c.mute)
	c.Posts = len(c.posts)
	if c.Posts == 0 {
		return c
	}
	c.result = counter.recognize(c.posts)
	c.Rounds = c.result.Rounds
	c.whole, c.entities = newTallier(c).tallyAll()
	c.Authors = c.whole.authors
	return c
}
