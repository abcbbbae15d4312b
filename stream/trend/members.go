package trend

import (
	"cmp"
	"time"

	"hybridseg/internal/intern"
	"hybridseg/ner"
	"hybridseg/stream/post"
)

// A seat is a member in one window.
type seat struct {
	*member
	offset time.Duration // from the window's start
}

// seatMembers fills posts with the members that count in the window: one for each id, and none that
// has been taken back. It returns the groups that hold them, in order.
func (c *Count) seatMembers(gone *post.Retractions) (groups []*ner.Group) {
	size := 0
	for _, j := range c.cohorts {
		for _, part := range j.Parts {
			size += len(part.members)
			c.Outcome = c.Outcome.plus(part.outcomes[c.number])
		}
	}
	c.posts = make([]seat, 0, size)
	for _, j := range c.cohorts {
		since := c.engine.Windows.Start(j.Pane).Sub(c.Start)
		for _, part := range j.Parts {
			for i := range part.members {
				c.posts = append(c.posts, seat{&part.members[i], since + time.Duration(part.members[i].at)})
			}
			groups = append(groups, part.groups...)
		}
	}
	c.unseatRetracted(gone)
	c.unseatCopies()
	return c.closeRanks(groups)
}

func (c *Count) unseatRetracted(gone *post.Retractions) {
	var suspects intern.Table // by short hashes, which spares nearly all posts a look at their labels
	key := func(hash uint32) uint64 { return uint64(hash) << 20 }
	for label := range gone.Labels() {
		if _, known := suspects.Find(key(uint32(hashLabel(label)))); !known {
			suspects.Add(key(uint32(hashLabel(label))))
		}
	}
	for i, p := range c.posts {
		for _, hash := range [...]uint32{uint32(p.idHash), p.localIDHash, uint32(p.authorHash)} {
			if _, suspect := suspects.Find(key(hash)); suspect && gone.Covers(p.id(), p.localID(), p.author(), c.Start.Add(p.offset)) {
				c.posts[i].member = nil
			}
		}
	}
}

// unseatCopies finds those that are in different cohorts, as a post and its edit may be.
func (c *Count) unseatCopies() {
	const ahead = 8
	ids, places := intern.New(len(c.posts)), make([]int32, 0, len(c.posts))
	for i, p := range c.posts {
		if next := c.posts[min(i+ahead, len(c.posts)-1)]; next.member != nil {
			ids.Prefetch(next.idHash)
		}
		for hash := uint64(0); p.member != nil && p.idHash != 0; hash++ { // another id may have the same hash
			number, taken := ids.Find(p.idHash + hash)
			if !taken {
				ids.Add(p.idHash + hash)
				places = append(places, int32(i))
				break
			}
			if c.posts[places[number]].id() == p.id() {
				places[number] = c.keepBetterCopy(places[number], int32(i))
				break
			}
		}
	}
}

func (c *Count) keepBetterCopy(a, b int32) (kept int32) {
	p, q := c.posts[a], c.posts[b]
	if max(c.joinedAt(p), c.joinedAt(q)) == c.number {
		c.Outcome = c.Outcome.plus(Outcome{Counted: -1, Duplicate: 1})
	}
	if cmp.Or(cmp.Compare(p.offset, q.offset), cmp.Compare(q.length, p.length)) > 0 {
		a, b = b, a
	}
	c.posts[b].member = nil
	return a
}

func (c *Count) joinedAt(p seat) int64 {
	return c.number + int64(p.offset/c.engine.Windows.Slide) + int64(p.joins)
}

// closeRanks takes the empty seats out of the posts, and their members out of the groups.
func (c *Count) closeRanks(groups []*ner.Group) []*ner.Group {
	seats, kept := c.posts, c.posts[:0]
	for i, group := range groups {
		var left []int
		for at, p := range seats[:group.Len()] {
			if p.member == nil {
				left = append(left, at)
			} else {
				kept = append(kept, p)
			}
		}
		seats, groups[i] = seats[group.Len():], group.Without(left)
	}
	c.posts = kept
	return groups
}
