package story

import (
	"slices"
	"strings"
)

// Two groups are one story if their names and hashtags meet in this share of the smaller's posts.
const meetTogether, meetApart = 0.1, 0.16

// mergeGroups joins the groups whose leads seldom meet though the rest do, as with a storm's two
// names, or a town and its hashtag. A plain word is evidence only as a lead, since like events share them.
func (g *grouper) mergeGroups() {
	if len(g.groups) < 2 {
		return
	}
	named := cover{groups: make([]groupSet, len(g.posts))}
	for at, group := range g.groups {
		for i, t := range group.terms {
			if i == 0 || t.Kind != Phrase && t.isTelling() {
				g.mark(&named, at, t)
			}
		}
	}
	shared := g.sharedWeights(&named)
	for j, weaker := range g.groups {
		for i, stronger := range g.groups[:j] {
			if stronger.terms == nil {
				continue
			}
			meet := float64(shared[i][j]) / float64(min(named.weights[i], named.weights[j]))
			if meet >= meetApart || meet >= meetTogether && stronger.terms[0].beganWith(weaker.terms[0]) || stronger.hasPhraseLike(weaker.terms[0]) {
				g.absorb(i, j)
				break
			}
		}
	}
}

// hasPhraseLike reports whether the group makes much use of a phrase's singular or plural.
func (g *group) hasPhraseLike(phrase *term) bool {
	return phrase.Kind == Phrase && slices.ContainsFunc(g.terms, func(t *term) bool {
		return t.Kind == Phrase && t.Voices*t.share >= standsFor*phrase.Voices && strings.TrimSuffix(t.Key, "s") == strings.TrimSuffix(phrase.Key, "s")
	})
}

// sharedWeights returns, for each group and each later one, the weight of the posts that both have.
func (g *grouper) sharedWeights(c *cover) (shared [maxGroups][maxGroups]int64) {
	for post, set := range c.groups {
		for ; set != 0; set &= set - 1 {
			for rest := set & (set - 1); rest != 0; rest &= rest - 1 {
				shared[set.first()][rest.first()] += int64(g.posts[post].Weight)
			}
		}
	}
	return shared
}

// absorb leaves the second group empty.
func (g *grouper) absorb(into, from int) {
	for post, set := range g.core.groups {
		if set&(1<<from) != 0 {
			g.core.groups[post] |= 1 << into
		}
	}
	stronger, weaker := g.groups[into], g.groups[from]
	stronger.terms, stronger.score = append(stronger.terms, weaker.terms...), stronger.score+weaker.score
	*weaker = group{}
}
