package trend

import (
	"time"

	"hybridseg/ner"
)

// A Count is what one window's posts say, before any comparison with earlier windows.
type Count struct {
	Start, End time.Time
	Posts      int // after filters, with each id once
	Authors    int
	Duplicates int // copies dropped here that were in no earlier window, so that windows' figures add up
	Rounds     int // of pseudo-feedback

	paneEnd     time.Time // posts before it are in no later window
	paneAuthors float64   // the pane's part of Authors
	entities    []tally   // in key order
	posts       []*Post
	result      *ner.Result
	mute        *Mute
}

// A tally is one entity's figures in a window.
type tally struct {
	*ner.Entity
	posts, reposts, authors int
	paneAuthors             float64
}

// Count recognises and counts a window. posts may be in any order, and may hold copies and
// posts of other windows. The count refers to them, so they must not change afterwards.
func (e *Engine) Count(window int64, posts []Post) *Count {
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
	analyses := make([]*ner.Analysis, len(c.posts))
	for i, p := range c.posts {
		analyses[i] = p.Analysis
	}
	c.result = e.Pipeline.Recognize(analyses)
	c.Rounds = c.result.Rounds
	c.tally()
	return c
}

func (c *Count) tally() {
	postsOf := make([][]int32, len(c.result.Entities))
	all := make([]int32, len(c.posts))
	for i := range c.posts {
		all[i] = int32(i)
		for _, m := range c.result.Mentions(i) {
			if list := postsOf[m.Entity]; len(list) == 0 || list[len(list)-1] != int32(i) {
				postsOf[m.Entity] = append(list, int32(i))
			}
		}
	}
	whole := c.tallyOf(all)
	c.Authors, c.paneAuthors = whole.authors, whole.paneAuthors
	for i, posts := range postsOf {
		if entity := &c.result.Entities[i]; len(posts) > 0 && !c.mute.Entity(*entity) {
			t := c.tallyOf(posts)
			t.Entity = entity
			c.entities = append(c.entities, t)
		}
	}
}

func (c *Count) tallyOf(posts []int32) tally {
	t := tally{posts: len(posts)}
	seen := map[string]bool{}
	for _, i := range posts {
		p := c.posts[i]
		if p.Repost {
			t.reposts++
		}
		if p.Author == "" || !seen[p.Author] {
			t.authors++
		}
		seen[p.Author] = true
		if p.Time.Before(c.paneEnd) {
			t.paneAuthors++
		}
	}
	t.paneAuthors *= float64(t.authors) / float64(t.posts)
	return t
}
