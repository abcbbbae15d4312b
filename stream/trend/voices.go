package trend

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// leastCopies is how many authors must share a template.
	leastCopies = 3
	// triedAsTemplates is how many of a crowd's posts the others are compared with.
	triedAsTemplates = 16
)

// A bar is what words that posts share must reach to be a template. Below it, they are a story told in like words.
type bar struct {
	pairs       int    // of neighbouring words, or hashtags
	textPercent int    // of those posts
	crowdSixths weight // of the weight of all who name the thing
}

var (
	templateBar = bar{pairs: 5, textPercent: 40, crowdSixths: 1}
	linkBar     = bar{pairs: 3, textPercent: 40, crowdSixths: 1}
	// People may well share a few words, but not nearly everyone while saying little else.
	sloganBar = bar{pairs: 3, textPercent: 55, crowdSixths: 5}
)

// A writer is an author's best post, if that is of their own and fit to show.
type writer struct {
	weight           weight
	wording          uint64
	sketch           sketch
	hasLink, isTried bool
}

// hear returns the voices of some authors' best posts, which all hold key unless it is empty.
// Each author who used words of their own also vouches for one who did not, and reposts and filth
// count for little more than the writers do. So copies add to a story, but cannot make one.
func (c *Count) hear(speakers []int32, key string) float64 {
	var own, vouched, secondHand, most weight
	compared := key != "" && len(speakers) >= leastCopies
	add := func(w weight) {
		if own += w; w == fullWeight {
			vouched += fullWeight
		}
	}
	c.writers = c.writers[:0]
	for _, post := range speakers {
		p := &c.weighed[post]
		if p.weight > 0 {
			most += p.spread(fullWeight)
		}
		switch {
		case !p.isOwn():
			secondHand += p.weight
		case compared:
			m := c.posts[post].member
			c.writers = append(c.writers, writer{weight: p.weight, wording: m.wording, sketch: m.shape.sketch, hasLink: m.shape.hasLink})
		default:
			add(p.weight)
		}
	}
	writers, copies := mergeNearCopies(c.writers, strings.Count(key, " ")+1)
	for i := range writers {
		add(writers[i].weight)
	}
	own += copies
	return min(most, own+vouched+min(secondHand, fullWeight+own)).inVoices()
}

// mergeNearCopies takes out the writers who follow a template, and returns what they are worth as its copies.
// All have a name of so many words in common, which is no sign of a template.
func mergeNearCopies(writers []writer, nameWords int) (rest []writer, copies weight) {
	var total weight
	for i := range writers {
		total += writers[i].weight
	}
	var seeds []writer // the front of writers
	for tries := triedAsTemplates; tries > 0 && len(writers) >= leastCopies; tries-- {
		if len(seeds) == 0 {
			seeds = firstFew(writers, tries, compareSeeds)
		}
		seed := &seeds[0]
		if seeds = seeds[1:]; seed.isTried {
			break
		}
		seed.isTried = true
		template, least := findTemplate(seed, writers, total, nameWords)
		if least == 0 {
			continue
		}
		var merged weight
		before := len(writers)
		writers = slices.DeleteFunc(writers, func(w writer) (follows bool) {
			if follows = w.sketch.shares(&template) >= least; follows {
				merged += w.weight
			}
			return follows
		})
		n := int32(before - len(writers))
		seeds = nil
		copies += min(merged, weight(float64(n)*shareAmong(n, copyGrowth)*float64(fullWeight)))
	}
	return writers, copies
}

// compareSeeds puts first the weightiest writers who have not been tried, and owes nothing to their order.
func compareSeeds(a, b writer) int {
	switch {
	case a.isTried != b.isTried:
		return trueFirst(b.isTried, a.isTried)
	case a.weight != b.weight:
		return cmp.Compare(b.weight, a.weight)
	case a.wording != b.wording:
		return cmp.Compare(a.wording, b.wording)
	}
	return cmp.Or(slices.Compare(a.sketch[:], b.sketch[:]), trueFirst(a.hasLink, b.hasLink))
}

// findTemplate returns the template that a post follows, and how many of its bits mark a follower: 0 if it has none.
func findTemplate(seed *writer, writers []writer, total weight, nameWords int) (template sketch, least int) {
	bars := []bar{templateBar, sloganBar}
	if seed.hasLink {
		bars = []bar{linkBar}
	}
	for _, b := range bars {
		b.pairs = max(b.pairs, nameWords+2)
		if template, found := templateAround(&seed.sketch, writers, total, b); found {
			return template, max(b.pairs, template.size()/2)
		}
	}
	return template, 0
}

// templateAround returns what the posts that resemble one have in common, if they weigh enough and it
// is much of their text. A short run may be a turn of phrase, so it must be more of it.
func templateAround(seed *sketch, writers []writer, total weight, b bar) (template sketch, found bool) {
	var alike weight
	size := seed.size()
	if size < b.pairs {
		return template, false
	}
	count, needed := 0, max(b.pairs, size/5+size*size/sketchBits) // a fifth, beyond what chance gives
	for i := range writers {
		if writers[i].sketch.shares(seed) >= needed {
			alike, count = alike+writers[i].weight, count+1
		}
	}
	if count < leastCopies || alike < total*b.crowdSixths/6 {
		return template, false
	}
	var c census
	for i := range writers {
		if writers[i].sketch.shares(seed) >= needed {
			c.add(&writers[i].sketch)
		}
	}
	template = c.core()
	size, percent := template.size(), 100*template.size()*c.sketches/c.bits
	return template, size >= b.pairs && percent >= b.textPercent || size >= b.pairs+2 && percent >= 25
}
