package scan

import (
	"iter"
	"slices"
	"time"

	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A window is all that is needed to count one.
type window struct {
	number int64
	posts  []*trend.Post // shared with other windows
	gone   post.Retractions
	passed watermark.Passing // its end, by the grace
}

func (w window) remaining() []*trend.Post {
	return slices.DeleteFunc(slices.Clone(w.posts), func(p *trend.Post) bool { return w.gone.Covers(p.ID, p.LocalID, p.Author, p.Time) })
}

// A cutter gathers posts into windows.
type cutter struct {
	trend.Windows
	grace time.Duration

	open        []*trend.Post // only ever appended to and cut from the front, so that windows can share it
	next        int64         // the first window that has not ended
	ended       []window      // which retractions can still reach
	retractions []post.Post
}

// cut yields each window once the stream has passed its end by the grace.
func cut(windows trend.Windows, grace time.Duration, batches iter.Seq[batch]) iter.Seq[window] {
	return func(yield func(window) bool) {
		c := cutter{Windows: windows, grace: grace}
		for b := range batches {
			c.retractions = append(c.retractions, b.retractions...)
			for i := range b.posts {
				p := &b.posts[i]
				c.add(p)
				if !c.release(c.pass(p), yield) {
					return
				}
			}
		}
		for len(c.open) > 0 {
			c.endNext()
		}
		c.release(c.next, yield)
	}
}

func (c *cutter) add(p *trend.Post) {
	first := c.First(p.Time)
	for wasOpen := len(c.open) > 0; wasOpen && c.next < first; {
		wasOpen = len(c.open) > 0 // so that one empty window follows the last with posts
		c.endNext()
	}
	if len(c.open) == 0 {
		c.next = first
	}
	c.open = append(c.open, p)
}

func (c *cutter) endNext() {
	c.ended = append(c.ended, window{number: c.next, posts: c.open})
	c.next++
	for start := c.Start(c.next); len(c.open) > 0 && c.open[0].Time.Before(start); {
		c.open = c.open[1:]
	}
}

// pass makes a post a witness for the windows that it has passed, and returns the first that needs more.
func (c *cutter) pass(p *trend.Post) (first int64) {
	first = c.next
	for i := len(c.ended) - 1; i >= 0; i-- {
		w := &c.ended[i]
		if w.number < c.First(p.Time.Add(-c.grace)) {
			w.passed = w.passed.With(watermark.Witness{ID: p.ID, Time: p.Time})
		}
		if !w.passed.Done() {
			first = w.number
		}
	}
	return first
}

// release yields the ended windows before a given one, each with the retractions that reach it.
func (c *cutter) release(before int64, yield func(window) bool) bool {
	for ; len(c.ended) > 0 && c.ended[0].number < before; c.ended = c.ended[1:] {
		w := c.ended[0]
		c.retractions = slices.DeleteFunc(c.retractions, func(r post.Post) (spent bool) {
			last := c.Reach(r.Time)
			if !w.passed.By(r.Time) && w.number <= last {
				w.gone.Add(r)
			}
			return last <= w.number
		})
		if !yield(w) {
			return false
		}
	}
	return true
}
