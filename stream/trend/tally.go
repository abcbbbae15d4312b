package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hybridseg/internal/slab"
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
	weighed  []weighed
	named    []int32 // each post's distinct entities that are not muted, from namedAt[post] to namedAt[post+1]
	namedAt  []int32
	naming   []int32 // each entity's posts, likewise by namingAt
	namingAt []int32
	total    []weight // for each entity

	best             []int32 // for each author, 1 + their best post
	speakers         []int32 // one post for each author, from the last call of crowdOf
	shared           []weight
	others, frequent []int32
	mentions         []ner.Mention

	lists slab.Slab[string]
}

func newTallier(c *Count) *tallier {
	entities := len(c.result.Entities)
	t := &tallier{
		Count: c, total: make([]weight, entities), shared: make([]weight, entities),
		named: make([]int32, 0, 2*len(c.posts)), namedAt: make([]int32, len(c.posts)+1), namingAt: make([]int32, entities+1),
	}
	var authors int
	t.weighed, authors = c.weigh()
	t.best = make([]int32, authors)
	t.lists.Reset(3 * entities)

	const muted = math.MaxInt32
	passed := make([]int32, entities) // one more than the last post that named each
	for i := range c.result.Entities {
		if c.mute.Entity(c.result.Entities[i]) {
			passed[i] = muted
		}
	}
	for post := range int32(len(c.posts)) {
		t.mentions = c.result.AppendMentions(t.mentions[:0], int(post))
		for i := range t.mentions {
			if entity := t.mentions[i].Entity; passed[entity] <= post {
				passed[entity], t.named = post+1, append(t.named, int32(entity))
				t.total[entity] += t.weighed[post].weight
				t.namingAt[entity+1]++
			}
		}
		t.namedAt[post+1] = int32(len(t.named))
	}
	t.invert()
	return t
}

// invert fills naming from named, given each entity's count of posts in namingAt.
func (t *tallier) invert() {
	for entity := range t.total {
		t.namingAt[entity+1] += t.namingAt[entity]
	}
	next := slices.Clone(t.namingAt)
	t.naming = make([]int32, len(t.named))
	for post := range int32(len(t.posts)) {
		for _, entity := range t.namedIn(post) {
			t.naming[next[entity]] = post
			next[entity]++
		}
	}
}

func (t *tallier) namedIn(post int32) []int32 { return t.named[t.namedAt[post]:t.namedAt[post+1]] }

func (t *tallier) postsOf(entity int) []int32 {
	return t.naming[t.namingAt[entity]:t.namingAt[entity+1]]
}

func (t *tallier) tallyAll() (whole crowd, tallies []tally) {
	tallies = make([]tally, 0, len(t.total))
	aliasWeights := t.aliasWeights()
	for entity := range t.total {
		if posts := t.postsOf(entity); len(posts) > 0 {
			crowd := t.crowdOf(posts)
			tallies = append(tallies, tally{&t.result.Entities[entity], crowd, aliasWeights[entity], t.related(entity), t.samples()})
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
	return strings.Compare(t.weighed[b].id, t.weighed[a].id)
}

// samples returns ids from the last crowd, each by another author.
func (t *tallier) samples() []string {
	posts := slices.DeleteFunc(t.speakers, func(post int32) bool { return t.weighed[post].id == "" })
	posts = firstFew(posts, maxSamples, t.comparePosts)
	ids := t.lists.Take(len(posts))
	for i, post := range posts {
		ids[i] = t.weighed[post].id
	}
	return ids
}

// related returns the entities named in at least a tenth of an entity's posts, by weight.
// Those that are seldom named without it come first.
func (t *tallier) related(entity int) []string {
	t.others, t.frequent = t.others[:0], t.frequent[:0]
	for _, post := range t.postsOf(entity) {
		named := t.namedIn(post)
		if len(named) > maxNamesRelated {
			continue
		}
		for _, other := range named {
			if t.shared[other] == 0 {
				t.others = append(t.others, other)
			}
			t.shared[other] += t.weighed[post].weight
		}
	}
	for _, other := range t.others {
		if int(other) != entity && 10*t.shared[other] >= t.total[entity] {
			t.frequent = append(t.frequent, other)
		}
	}
	closeness := func(other int32) float64 {
		return float64(t.shared[other]) * float64(t.shared[other]) / float64(t.total[other])
	}
	closest := firstFew(t.frequent, maxRelated, func(a, b int32) int { return cmp.Or(cmp.Compare(closeness(b), closeness(a)), int(a-b)) })
	keys := t.lists.Take(len(closest))
	for i, other := range closest {
		keys[i] = t.result.Entities[other].Key
	}
	for _, other := range t.others {
		t.shared[other] = 0
	}
	return keys
}

// aliasWeights returns, for each entity with aliases, the weight of the pane's posts that first name it by each.
func (t *tallier) aliasWeights() [][]weight {
	weights, passed := make([][]weight, len(t.total)), make([]int32, len(t.total))
	for entity := range weights {
		if aliases := len(t.result.Entities[entity].Aliases); aliases > 0 {
			weights[entity] = make([]weight, aliases)
		}
	}
	for post := range int32(len(t.posts)) {
		if !t.weighed[post].inPane {
			continue
		}
		t.mentions = t.result.AppendMentions(t.mentions[:0], int(post))
		for _, m := range t.mentions {
			if weights[m.Entity] == nil || passed[m.Entity] > post {
				continue
			}
			passed[m.Entity] = post + 1
			if alias, found := slices.BinarySearch(t.result.Entities[m.Entity].Aliases, ner.Key(t.posts[post].Analysis.Text()[m.Start:m.End])); found {
				weights[m.Entity][alias] += t.weighed[post].weight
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
