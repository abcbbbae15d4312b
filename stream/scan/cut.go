package scan

import (
	"iter"
	"slices"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A window is all that is needed to count one.
type window struct {
	number int64
	posts  []*trend.Post // shared with other windows
	gone   post.Retractions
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

// cut yields each window once a post has passed its end by the grace.
func cut(windows trend.Windows, grace time.Duration, batches iter.Seq[batch]) iter.Seq[window] {
	return func(yield func(window) bool) {
		c := cutter{Windows: windows, grace: grace}
		for b := range batches {
			c.retractions = append(c.retractions, b.retractions...)
			for i := range b.posts {
				p := &b.posts[i]
				c.add(p)
				if reached, _ := c.Reach(p.Time, grace); !c.release(reached, yield) {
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

// release yields the ended windows before a given one, each with the retractions that reach it.
func (c *cutter) release(before int64, yield func(window) bool) bool {
	for ; len(c.ended) > 0 && c.ended[0].number < before; c.ended = c.ended[1:] {
		w := c.ended[0]
		c.retractions = slices.DeleteFunc(c.retractions, func(r post.Post) (spent bool) {
			first, last := c.Reach(r.Time, c.grace)
			if first <= w.number && w.number <= last {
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
