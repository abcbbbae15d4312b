package coref

import (
	"cmp"
	"math"
	"slices"

	"hybridseg/internal/slab"
)

// mostRanked is how many of a window's names, the commonest, are worth a look at their company.
const mostRanked = 4096

// A company knows which names share posts. Two names of one thing are used with the same other
// names, though seldom with each other.
type company struct {
	all     []*variant // by rank
	posts   groups     // for each post with several names, their ranks
	postsOf groups     // for each rank, those posts
	tooFew  float64    // mentions, which leave an entity outside mostRanked

	// Since the last refresh.
	circles map[*variant]circle
	roots   []int32 // for each rank, that of its entity; empty until a circle is asked for
	room    slab.Slab[companion]

	tally, met []int32 // by rank, and the ranks that it has; all zeros between calls
}

// groups are lists of numbers, in one array.
type groups struct{ starts, items []int32 }

func (g groups) at(i int32) []int32 { return g.items[g.starts[i]:g.starts[i+1]] }

// A circle is the entities that share posts with one, as they were when it was first asked for.
type circle struct {
	companions []companion // by rank
	total      float64     // of their weights
	squares    float64
}

// A companion's weight is the square root of the posts that are shared, lest one that is everywhere
// make all circles alike.
type companion struct {
	rank   int32
	weight float32
}

func newCompany(all []*variant, parts []Part, variantOf [][]*variant) *company {
	const mostNames = 12 // a post with more is a list, and says little of any
	c := &company{all: all, posts: groups{starts: []int32{0}}, circles: map[*variant]circle{}, tally: make([]int32, len(all))}
	if len(all) > mostRanked {
		c.tooFew = all[mostRanked].mentions
	}
	var ranks []int32
	for i, part := range parts {
		ranks = ranks[:0]
		for _, v := range variantOf[i] {
			ranks = append(ranks, v.rank)
		}
		for text, occurrences := range part.Occurrences {
			if len(occurrences) < 2 || len(occurrences) > mostNames || part.Repeats[text] {
				continue
			}
			start := len(c.posts.items)
			for _, o := range occurrences {
				if !slices.Contains(c.posts.items[start:], ranks[o.Name]) {
					c.posts.items = append(c.posts.items, ranks[o.Name])
				}
			}
			c.posts.starts = append(c.posts.starts, int32(len(c.posts.items)))
		}
	}
	c.postsOf = c.posts.inverse(len(all))
	return c
}

// inverse returns, for each number under limit, the groups that hold it.
func (g groups) inverse(limit int) groups {
	inverse := groups{make([]int32, limit+2), make([]int32, len(g.items))}
	for _, item := range g.items {
		inverse.starts[item+2]++
	}
	for i := range limit {
		inverse.starts[i+2] += inverse.starts[i+1]
	}
	for group := range int32(len(g.starts) - 1) {
		for _, item := range g.at(group) {
			inverse.items[inverse.starts[item+1]] = group
			inverse.starts[item+1]++
		}
	}
	return inverse
}

// refresh lets later circles see the merges so far.
func (c *company) refresh() {
	clear(c.circles)
	c.roots = c.roots[:0]
	c.room.Reset(0)
}

// circleOf takes a variant that is not merged, and counts the posts of all its names.
func (c *company) circleOf(v *variant) circle {
	found, known := c.circles[v]
	if known || v.mentions <= c.tooFew {
		return found
	}
	c.meetCompanions(v)
	found.companions = c.room.Take(len(c.met))
	for i, rank := range c.met {
		shared := float64(c.tally[rank])
		found.companions[i], c.tally[rank] = companion{rank, float32(math.Sqrt(shared))}, 0
		found.total, found.squares = found.total+float64(found.companions[i].weight), found.squares+shared
	}
	c.circles[v] = found
	return found
}

// meetCompanions fills met and tally.
func (c *company) meetCompanions(v *variant) {
	for _, other := range c.all[len(c.roots):] {
		c.roots = append(c.roots, other.root().rank)
	}
	for member := range v.members {
		c.roots[member.rank] = v.rank
	}
	c.met = c.met[:0]
	for member := range v.members {
		for _, post := range c.postsOf.at(member.rank) {
			for _, rank := range c.posts.at(post) {
				if other := c.roots[rank]; other != v.rank {
					if c.tally[other]++; c.tally[other] == 1 {
						c.met = append(c.met, other)
					}
				}
			}
		}
	}
	slices.Sort(c.met)
}

func (c circle) weightOf(rank int32) float64 {
	at, found := slices.BinarySearchFunc(c.companions, rank, func(other companion, rank int32) int { return cmp.Compare(other.rank, rank) })
	if !found {
		return 0
	}
	return float64(c.companions[at].weight)
}

// likeness is the cosine of two entities' circles, from 0 to 1. It stays low while there is little to go on.
func (c *company) likeness(a, b *variant) float64 {
	if min(a.mentions, b.mentions) <= c.tooFew {
		return 0
	}
	small, large := c.circleOf(a), c.circleOf(b)
	if len(small.companions) > len(large.companions) {
		small, large = large, small
	}
	var product float64
	for _, other := range small.companions {
		product += float64(float64(other.weight) * large.weightOf(other.rank))
	}
	return product / math.Sqrt((small.squares+1)*(large.squares+1))
}

// estrangement returns how many posts show that two entities, with some likeness, keep different company.
func (c *company) estrangement(a, b *variant, likeness float64) float64 {
	const usual, byChance = 0.25, 4 // the least likeness of a thing's names, and the posts that show nothing
	if min(a.mentions, b.mentions) <= c.tooFew {
		return 0
	}
	return float64(max(0, min(c.circleOf(a).squares, c.circleOf(b).squares)-byChance) * max(0, 1-likeness/usual))
}

// overlap returns the share of the rarer entity's mentions that are in a post with the other.
func (c *company) overlap(a, b *variant) float64 {
	weight := c.circleOf(a).weightOf(b.rank)
	return min(1, weight*weight/min(a.mentions, b.mentions))
}

// share returns how much of an entity's circle passes a test.
func (c *company) share(v *variant, passes func(*variant) bool) (share float64) {
	circle := c.circleOf(v)
	for _, other := range circle.companions {
		if passes(c.all[other.rank]) {
			share += float64(other.weight)
		}
	}
	return share / (circle.total + 1)
}
