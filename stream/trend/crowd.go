package trend

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/internal/slab"
)

const maxSamples = 3

// A crowd is the figures of a set of posts.
type crowd struct {
	posts, reposts, authors int
	voices                  float64 // authors, less what copies and floods add
	weight, paneWeight      weight
	speakers                []int32 // each author's best post
}

// voicesIn returns the voices that some of the crowd's posts account for.
func (c crowd) voicesIn(part weight) float64 {
	return c.voices * float64(part) / float64(max(1, c.weight))
}

// crowds works out the crowds of one window, in time linear in their posts.
type crowds struct {
	weighed []weighed // for each post
	best    []int32   // for each author, 1 + their best post; all zeros between uses
	room    slab.Slab[int32]
	found   []int32
	writers []writer

	lists         slab.Slab[string]
	ofOneLanguage map[langUse]map[string]int // most crowds are alike in this, so their records share it
}

func newCrowds(posts []weighed, authors int) crowds {
	t := crowds{weighed: posts, best: make([]int32, authors), ofOneLanguage: map[langUse]map[string]int{}}
	t.room.Reset(2 * len(posts))
	return t
}

func (c *Count) crowdOfAll() crowd {
	all := make([]int32, len(c.posts))
	for i := range all {
		all[i] = int32(i)
	}
	return c.crowdOf(all, "")
}

// crowdOf hears each author's best post. key is the name or phrase that all the posts hold, if there is one.
func (c *Count) crowdOf(posts []int32, key string) crowd {
	sum := crowd{posts: len(posts)}
	c.found = c.found[:0]
	for _, post := range posts {
		p := &c.weighed[post]
		if sum.weight += p.weight; p.inPane {
			sum.paneWeight += p.weight
		}
		if p.repost {
			sum.reposts++
		}
		best := &c.best[p.author]
		if *best == 0 {
			c.found = append(c.found, p.author)
		}
		if *best == 0 || c.comparePosts(post, *best-1) < 0 {
			*best = post + 1
		}
	}
	sum.speakers = c.room.Take(len(c.found))
	for i, author := range c.found {
		sum.speakers[i], c.best[author] = c.best[author]-1, 0
	}
	sum.authors, sum.voices = len(sum.speakers), c.hear(sum.speakers, key)
	return sum
}

// comparePosts puts the most telling first: the least copied, then originals, then the newest.
func (c *Count) comparePosts(a, b int32) int {
	switch p, q := &c.weighed[a], &c.weighed[b]; {
	case p.weight != q.weight:
		return cmp.Compare(q.weight, p.weight)
	case p.unfit != q.unfit:
		return trueFirst(q.unfit, p.unfit)
	case p.repost != q.repost:
		return trueFirst(q.repost, p.repost)
	case c.posts[a].offset != c.posts[b].offset:
		return cmp.Compare(c.posts[b].offset, c.posts[a].offset)
	}
	p, q := c.posts[a], c.posts[b]
	return cmp.Or(strings.Compare(q.id(), p.id()), slices.Compare(p.lang[:], q.lang[:]),
		cmp.Compare(p.checksum, q.checksum))
}

// samples returns the ids of a crowd's most telling posts, each by another author.
func (c *Count) samples(of *crowd) []string {
	c.found = c.found[:0]
	for _, post := range of.speakers {
		if p := &c.weighed[post]; p.hasID && !p.unfit {
			c.found = append(c.found, post)
		}
	}
	posts := firstFew(c.found, maxSamples, c.comparePosts)
	ids := c.list(len(posts))
	for i, post := range posts {
		ids[i] = c.posts[post].id()
	}
	return ids
}

// list returns room for some strings of a record. It is never nil.
func (c *crowds) list(n int) []string {
	if n == 0 {
		return []string{}
	}
	return c.lists.Take(n)
}

// A langUse is how many of a crowd's authors have their best post in a language.
type langUse struct {
	lang    langCode
	authors int
}

// appendLangUses leaves out the posts whose language is unknown.
func (c *Count) appendLangUses(uses []langUse, of *crowd) []langUse {
	for _, post := range of.speakers {
		lang := c.weighed[post].lang
		if at := slices.IndexFunc(uses, func(u langUse) bool { return u.lang == lang }); at >= 0 {
			uses[at].authors++
		} else if lang != (langCode{}) {
			uses = append(uses, langUse{lang, 1})
		}
	}
	return uses
}

func (c *Count) mainLanguage(of *crowd) langCode {
	var main langUse
	for _, u := range c.appendLangUses(make([]langUse, 0, 8), of) {
		if cmp.Or(u.authors-main.authors, slices.Compare(main.lang[:], u.lang[:])) > 0 {
			main = u
		}
	}
	return main.lang
}

func (c *Count) languages(of *crowd) map[string]int {
	uses := c.appendLangUses(make([]langUse, 0, 8), of)
	if len(uses) == 0 {
		return nil
	}
	if shared := c.ofOneLanguage[uses[0]]; shared != nil && len(uses) == 1 {
		return shared
	}
	authors := make(map[string]int, len(uses))
	for _, u := range uses {
		authors[u.lang.String()] = u.authors
	}
	if len(uses) == 1 {
		c.ofOneLanguage[uses[0]] = authors
	}
	return authors
}

// firstFew moves the n least items to the front, in order, without sorting the rest.
func firstFew[T any](items []T, n int, compare func(a, b T) int) []T {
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
