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
	number   int64
	newPosts []*trend.Post // those that are in no earlier one
	gone     post.Retractions
	passed   watermark.Passing // its end, by the grace
}

// A cutter gathers posts into windows.
type cutter struct {
	trend.Windows
	grace time.Duration

	newPosts    []*trend.Post // of the next window
	holding     int64         // how many windows have posts, from the next on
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
		for c.holding > 0 {
			c.endNext()
		}
		c.release(c.next, yield)
	}
}

func (c *cutter) add(p *trend.Post) {
	first := c.First(p.Time)
	for wasOpen := c.holding > 0; wasOpen && c.next < first; {
		wasOpen = c.holding > 0 // so that one empty window follows the last with posts
		c.endNext()
	}
	c.next, c.holding, c.newPosts = first, c.Last(p.Time)-first+1, append(c.newPosts, p)
}

func (c *cutter) endNext() {
	c.ended = append(c.ended, window{number: c.next, newPosts: c.newPosts})
	c.next, c.holding, c.newPosts = c.next+1, c.holding-1, nil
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
		c.ended[0] = window{} // its posts are not kept past their judging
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
