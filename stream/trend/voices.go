package trend

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// A template is shared by so many authors at least, and by one part in templateShare of a crowd's weight.
	// A crowd that has more texts than that is taken for people who tell a story in like words.
	leastCopies, templateShare = 3, 6
	// It has so many pairs of words or hashtags, or fewer beside a link.
	leastPairs, leastPairsByLink = 5, 3
	// triedAsTemplates is how many of a crowd's posts the others are compared with.
	triedAsTemplates = 16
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
		least := max(leastPairs, nameWords+2)
		if seed.hasLink {
			least = max(leastPairsByLink, nameWords+2)
		}
		template, found := templateAround(&seed.sketch, writers, least, total/templateShare)
		if !found {
			continue
		}
		var merged weight
		before, least := len(writers), max(least, template.size()/2)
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

// templateAround returns what the posts that resemble one have in common, if they weigh enough and it
// is much of their text. A short run may be a turn of phrase, so it must be more of it.
func templateAround(seed *sketch, writers []writer, least int, enough weight) (template sketch, found bool) {
	var alike weight
	size := seed.size()
	if size < least {
		return template, false
	}
	count, needed := 0, max(least, size/5+size*size/sketchBits) // a fifth, beyond what chance gives
	for i := range writers {
		if writers[i].sketch.shares(seed) >= needed {
			alike, count = alike+writers[i].weight, count+1
		}
	}
	if count < leastCopies || alike < enough {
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
	return template, size >= least && percent >= 40 || size >= least+2 && percent >= 25
}
