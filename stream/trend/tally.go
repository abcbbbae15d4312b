package trend

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner"
)

const (
	maxSamples = 3
	maxRelated = 3
	// maxNamesRelated excludes lists of names, which relate nothing and cost their length squared.
	maxNamesRelated = 12
)

// A crowd is the figures of a set of posts.
type crowd struct {
	posts, reposts, authors int
	voices                  float64 // authors, less what copies and floods add
	weight, paneWeight      weight
}

// voicesIn returns the voices that some of the crowd's posts account for.
func (c crowd) voicesIn(part weight) float64 { return c.voices * float64(part) / float64(c.weight) }

// A tally is one entity's figures in a window.
type tally struct {
	*ner.Entity
	crowd
	aliasWeights     []weight // the part of paneWeight written as each alias
	related, samples []string
}

// A tallier counts a window's entities in time linear in their mentions. Its scratch space is
// indexed by author or entity, and left empty after each use.
type tallier struct {
	*Count
	weighed []weighed
	postsOf [][]int32 // for each entity, unless it is muted
	firstOf [][]int32 // beside postsOf, which mention of the post is its first
	named   []int32   // each post's distinct entities, from namedAt[post] to namedAt[post+1]
	namedAt []int32
	total   []weight // for each entity

	best     []int32 // for each author, 1 + their best post
	speakers []int32 // one post for each author, from the last call of crowdOf
	shared   []weight
}

func newTallier(c *Count) *tallier {
	entities := len(c.result.Entities)
	t := &tallier{
		Count:   c,
		postsOf: make([][]int32, entities), firstOf: make([][]int32, entities),
		total: make([]weight, entities), shared: make([]weight, entities),
		namedAt: make([]int32, len(c.posts)+1),
	}
	var authors int
	t.weighed, authors = c.weigh()
	t.best = make([]int32, authors)
	muted := make([]bool, entities)
	for i, entity := range c.result.Entities {
		muted[i] = c.mute.Entity(entity)
	}
	for post := range int32(len(c.posts)) {
		for i, m := range c.result.Mentions(int(post)) {
			if list := t.postsOf[m.Entity]; !muted[m.Entity] && (len(list) == 0 || list[len(list)-1] != post) {
				t.postsOf[m.Entity] = append(list, post)
				t.firstOf[m.Entity] = append(t.firstOf[m.Entity], int32(i))
				t.total[m.Entity] += t.weighed[post].weight
				t.named = append(t.named, int32(m.Entity))
			}
		}
		t.namedAt[post+1] = int32(len(t.named))
	}
	return t
}

func (t *tallier) tallyAll() (whole crowd, tallies []tally) {
	tallies = make([]tally, 0, len(t.postsOf))
	for entity, posts := range t.postsOf {
		if len(posts) > 0 {
			crowd := t.crowdOf(posts)
			tallies = append(tallies, tally{&t.result.Entities[entity], crowd, t.aliasWeights(entity), t.related(entity), t.samples()})
		}
	}
	all := make([]int32, len(t.posts))
	for i := range all {
		all[i] = int32(i)
	}
	return t.crowdOf(all), tallies
}

// crowdOf gives each author the weight of their best post. Each author who used words of their
// own also vouches for one who did not, so copies add to a story but cannot make one.
func (t *tallier) crowdOf(posts []int32) crowd {
	c := crowd{posts: len(posts)}
	t.speakers = t.speakers[:0]
	for _, post := range posts {
		c.weight += t.weighed[post].weight
		if t.weighed[post].inPane {
			c.paneWeight += t.weighed[post].weight
		}
		if t.weighed[post].repost {
			c.reposts++
		}
		best := &t.best[t.weighed[post].author]
		if *best == 0 {
			t.speakers = append(t.speakers, post)
		}
		if *best == 0 || t.comparePosts(post, *best-1) < 0 {
			*best = post + 1
		}
	}
	var heard weight
	for i, post := range t.speakers {
		best := &t.best[t.weighed[post].author]
		t.speakers[i], *best = *best-1, 0
		w := t.weighed[t.speakers[i]].weight
		if w == fullWeight {
			w += fullWeight
		}
		heard += w
	}
	c.authors = len(t.speakers)
	c.voices = min(float64(c.authors), float64(heard)/float64(fullWeight))
	return c
}

// comparePosts puts the most telling first: the least copied, then originals, then the newest.
func (t *tallier) comparePosts(a, b int32) int {
	switch p, q := &t.weighed[a], &t.weighed[b]; {
	case p.weight != q.weight:
		return cmp.Compare(q.weight, p.weight)
	case p.repost != q.repost:
		return trueFirst(q.repost, p.repost)
	case p.offset != q.offset:
		return cmp.Compare(q.offset, p.offset)
	}
	return strings.Compare(t.posts[b].ID, t.posts[a].ID)
}

// samples returns ids from the last crowd, each by another author.
func (t *tallier) samples() []string {
	posts := slices.DeleteFunc(t.speakers, func(post int32) bool { return !t.weighed[post].hasID })
	ids := []string{}
	for _, post := range firstFew(posts, maxSamples, t.comparePosts) {
		ids = append(ids, t.posts[post].ID)
	}
	return ids
}

// related returns the entities named in at least a tenth of an entity's posts, by weight.
// Those that are seldom named without it come first.
func (t *tallier) related(entity int) []string {
	var others []int32
	for _, post := range t.postsOf[entity] {
		named := t.named[t.namedAt[post]:t.namedAt[post+1]]
		if len(named) > maxNamesRelated {
			continue
		}
		for _, other := range named {
			if t.shared[other] == 0 {
				others = append(others, other)
			}
			t.shared[other] += t.weighed[post].weight
		}
	}
	frequent := slices.DeleteFunc(slices.Clone(others), func(other int32) bool {
		return int(other) == entity || 10*t.shared[other] < t.total[entity]
	})
	closeness := func(other int32) float64 {
		return float64(t.shared[other]) * float64(t.shared[other]) / float64(t.total[other])
	}
	keys := []string{}
	for _, other := range firstFew(frequent, maxRelated, func(a, b int32) int {
		return cmp.Or(cmp.Compare(closeness(b), closeness(a)), cmp.Compare(a, b))
	}) {
		keys = append(keys, t.result.Entities[other].Key)
	}
	for _, other := range others {
		t.shared[other] = 0
	}
	return keys
}

func (t *tallier) aliasWeights(entity int) []weight {
	aliases := t.result.Entities[entity].Aliases
	if len(aliases) == 0 {
		return nil
	}
	weights := make([]weight, len(aliases))
	for i, post := range t.postsOf[entity] {
		if t.weighed[post].inPane {
			m := t.result.Mentions(int(post))[t.firstOf[entity][i]]
			if alias, found := slices.BinarySearch(aliases, ner.Key(t.posts[post].Analysis.Text()[m.Start:m.End])); found {
				weights[alias] += t.weighed[post].weight
			}
		}
	}
	return weights
}

// firstFew moves the n least items to the front, in order, without sorting the rest.
func firstFew(items []int32, n int, compare func(a, b int32) int) []int32 {
	n = min(n, len(items))
	for i := range items {
		if i >= n && compare(items[i], items[n-1]) >= 0 {
			continue
		}
		at := min(i, n-1)
		for items[at], items[i] = items[i], items[at]; at > 0 && compare(items[at], items[at-1]) < 0; at-- {
			items[at], items[at-1] = items[at-1], items[at]
		}
	}
	return items[:n]
}
