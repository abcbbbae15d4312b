package trend

import (
	"hash/maphash"
	"math"

	"hybridseg/internal/intern"
	"hybridseg/internal/strictmath"
)

// A weight is the part of one independent voice that a post is worth. It is an integer so
// that sums do not depend on the order of the posts.
type weight int64

const (
	fullWeight weight = 1 << 24

	// freePosts is how often an author can post in a window before each post is worth less.
	freePosts = 4
	// freeNames is how many things or hashtags a post can hold before it is worth less.
	freeNames = 4
	// A wording used n times is worth 1 + growth·ln n voices. People repost and cheer in the
	// same words of their own accord; the same sentence typed by many is a campaign or a feed.
	echoGrowth = 1
	copyGrowth = 0.1
)

// A weighed post holds all that counting needs, so that it seldom has to visit the post itself.
type weighed struct {
	weight                weight
	author                int32 // numbered from 0
	lang                  langCode
	listed                uint8 // things or hashtags
	repost, inPane, hasID bool
	unfit                 bool // marked, and so of no weight, or foul
}

// isOwn reports whether a post can make a story, and not only add to one.
func (p *weighed) isOwn() bool { return !p.repost && !p.unfit }

// spreadOver lessens the weight of a post that lists things.
func (p *weighed) spreadOver(things int) {
	p.listed = max(p.listed, uint8(min(things, math.MaxUint8)))
	p.weight = p.spread(p.weight)
}

// spread returns the part of a weight that goes to each thing in a post. It falls as the fourth power
// of their number, since a plain share would still give 80 accounts with a dozen hashtags each a burst.
func (p *weighed) spread(w weight) weight {
	if n := weight(p.listed); n > freeNames && w > 0 {
		return max(1, w*freeNames*freeNames/(n*n)*freeNames*freeNames/(n*n))
	}
	return w
}

// weigh returns each post's weight, and how many authors there are.
func (c *Count) weigh() (posts []weighed, authors int) {
	scratch := new(intern.Table)
	posts = make([]weighed, len(c.posts))
	byAuthor := groupBy(scratch, len(posts), func(i int) uint64 { return c.posts[i].authorHash })
	byWording := groupBy(scratch, len(posts), func(i int) uint64 {
		p := c.posts[i]
		return p.wording ^ p.shape.opening ^ p.shape.closing
	})
	byOpening := groupBy(scratch, len(byWording.first), func(wording int) uint64 { return c.posts[byWording.first[wording]].shape.opening })
	byClosing := groupBy(scratch, len(byWording.first), func(wording int) uint64 { return c.posts[byWording.first[wording]].shape.closing })
	for i, p := range c.posts {
		wording := int(byWording.of[i])
		growth := copyGrowth
		if p.repost || p.shape.isCheer {
			growth = echoGrowth
		}
		worth := min(1, freePosts/float64(byAuthor.sizeOf(i))) *
			shareAmong(byWording.sizeOf(i), growth) *
			shareAmong(max(byOpening.sizeOf(wording), byClosing.sizeOf(wording)), echoGrowth)
		posts[i] = weighed{
			weight: max(1, weight(worth*float64(fullWeight))),
			author: byAuthor.of[i], lang: p.lang, repost: p.repost, inPane: p.offset < c.engine.Windows.Slide, hasID: p.idHash != 0,
			listed: p.shape.hashtags, unfit: !c.engine.Unfiltered && (p.sensitive || p.shape.isFoul),
		}
		if p.sensitive && posts[i].unfit {
			posts[i].weight = 0
		}
	}
	return posts, len(byAuthor.sizes)
}

func shareAmong(n int32, growth float64) float64 {
	if n <= 1 {
		return 1
	}
	return (1 + float64(growth*strictmath.Log(float64(n)))) / float64(n)
}

// groups numbers the distinct keys of some items.
type groups struct {
	of           []int32 // for each item
	first, sizes []int32 // for each group
}

// groupBy puts an item whose key is zero in a group of its own.
func groupBy(numbers *intern.Table, items int, keyOf func(int) uint64) groups {
	g := groups{make([]int32, items), make([]int32, 0, items), make([]int32, 0, items)}
	numbers.Reset(items)
	for i := range items {
		key := keyOf(i)
		if key == 0 {
			key = maphash.Comparable(hashSeed, i)
		}
		number, known := numbers.Find(key)
		if !known {
			number, g.first, g.sizes = numbers.Add(key), append(g.first, int32(i)), append(g.sizes, 0)
		}
		g.of[i] = number
		g.sizes[number]++
	}
	return g
}

func (g groups) sizeOf(item int) int32 { return g.sizes[g.of[item]] }
