package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/stream/internal/baseline"
	"hybridseg/stream/internal/thing"
)

const (
	maxRelated = 3
	// maxNamesRelated excludes lists of names, which relate nothing and cost their length squared.
	maxNamesRelated = 12
)

// things are a window's entities, as the memory knows them.
type things struct {
	tallies       []tally
	tallyOf       []int32  // for each of the result's entities
	named, naming relation // each post's tallies, and each tally's posts

	// For each entity's key and then its aliases, the weight of the first pane's posts that use it.
	spelled [][]weight
	shared  []weight // for each tally; all zeros between uses

	firstHalf weight // of all the posts
}

// A tally is one thing's figures in a window.
type tally struct {
	*thing.Row
	crowd
	expected, score  float64
	lang             langCode // of most of its authors
	muted, sensitive bool
}

// isBursting leaves out what a feed would not miss.
func (t *tally) isBursting() bool { return t.score > 1 }

func (c *Count) countThings(m *Memory, sightings []thing.Sighting) {
	rows, rowOf := m.things.Identify(c.window(), sightings)
	c.tallies, c.tallyOf, c.shared = make([]tally, len(rows)), rowOf, make([]weight, len(rows))
	c.named.renumber(rowOf, len(rows))
	c.naming = c.named.inverse(len(rows))
	for i := range rows {
		r, t := &rows[i], &c.tallies[i]
		*t = tally{Row: r, crowd: c.crowdOf(c.naming.of(int32(i)), r.Key), muted: c.mute.Entity(entityOf(r))}
		t.expected = 1 + c.afterLull(int32(i), float64(m.names.Share(r.Key, r.Aliases...)*c.whole.voices))
		t.lang = c.mainLanguage(&t.crowd)
		if t.sensitive = c.isUnfit(t); !t.sensitive {
			t.score = round(score(t.voices, t.expected, r.Confidence, c.standingOf(t)))
		}
	}
}

// afterLull lowers a thing's usual voices to the most that the window's first half allows. The baseline
// holds a burst long after it has ended, and would hide the next.
func (c *Count) afterLull(thing int32, usual float64) float64 {
	const least, deviations = 20, 2 // a lull does not show in fewer voices
	t := &c.tallies[thing]
	if usual < least || t.voices <= usual {
		return usual
	}
	var early weight
	for _, post := range c.naming.of(thing) {
		if c.isEarly(post) {
			early += c.weighed[post].weight
		}
	}
	voices := t.voicesIn(early)
	most := (voices + float64(deviations*math.Sqrt(voices+1))) * c.whole.voices / c.whole.voicesIn(max(1, c.firstHalf))
	return min(usual, max(usual/2, most))
}

func (c *Count) isEarly(post int32) bool { return 2*c.posts[post].offset < c.engine.Windows.Length }

func (c *Count) standingOf(t *tally) standing {
	switch {
	case t.IsKnown():
		return known
	case t.authors >= fewVoices && !c.window().Pipeline.IsDistinctive(t.Key):
		return vague
	}
	return unknown
}

func entityOf(r *thing.Row) ner.Entity {
	return ner.Entity{
		ID: r.ID, Key: r.Key, Name: r.Name, Type: r.Type, Subtype: r.Subtype, Aliases: r.Aliases, Confidence: r.Confidence,
		Wikipedia: r.Wikipedia, Wikidata: r.Wikidata, Description: r.Description,
	}
}

// sight gives each post its entities and its final weight. It weighs the posts that first name an entity by each of its names.
func (c *Count) sight() []thing.Sighting {
	entities, starts := c.result.Entities, make([]int, len(c.result.Entities)+1)
	for i := range entities {
		starts[i+1] = starts[i] + 1 + len(entities[i].Aliases)
	}
	names := starts[len(entities)]
	inWindow, inPane := make([]weight, names), make([]weight, names)
	passed := make([]int32, len(entities)) // one more than the last post that named each
	c.named = relation{make([]int32, 0, 2*len(c.posts)), make([]int32, 0, len(c.posts))}
	var uses []ner.Use
	for post := range int32(len(c.posts)) {
		uses = slices.DeleteFunc(c.result.AppendUses(uses[:0], int(post)), func(use ner.Use) (repeated bool) {
			repeated, passed[use.Entity] = passed[use.Entity] > post, post+1
			return repeated
		})
		p := &c.weighed[post]
		if p.spreadOver(len(uses)); c.isEarly(post) {
			c.firstHalf += p.weight
		}
		for _, use := range uses {
			c.named.others = append(c.named.others, use.Entity)
			name := starts[use.Entity] + 1 + int(use.Alias)
			if inWindow[name] += p.weight; p.inPane {
				inPane[name] += p.weight
			}
		}
		c.named.endItem()
	}

	sightings, weights := make([]thing.Sighting, len(entities)), make([]float64, names)
	for name, w := range inWindow {
		weights[name] = float64(w) / float64(fullWeight)
	}
	c.spelled = make([][]weight, len(entities))
	for i := range entities {
		sightings[i], c.spelled[i] = thing.Sighting{Entity: &entities[i], Weights: weights[starts[i]:starts[i+1]]}, inPane[starts[i]:starts[i+1]]
	}
	return sightings
}

// teachNames adds the first pane's voices to a baseline.
func (c *Count) teachNames(b *baseline.Baseline) {
	names := func(use func(name string, t *tally, inPane weight) bool) {
		for i, weights := range c.spelled {
			entity, t := &c.result.Entities[i], &c.tallies[c.tallyOf[i]]
			for at, inPane := range weights {
				name := entity.Key
				if at > 0 {
					name = entity.Aliases[at-1]
				}
				if !use(name, t, inPane) {
					return
				}
			}
		}
	}
	names(func(name string, t *tally, inPane weight) bool {
		b.Add(name, t.voicesIn(inPane))
		return true
	})
	b.Trim(func(yield func(string, float64) bool) {
		names(func(name string, t *tally, _ weight) bool { return yield(name, t.voices) })
	})
}

func (c *Count) figures(yield func(*thing.Row, thing.Figures) bool) {
	for i := range c.tallies {
		if t := &c.tallies[i]; !yield(t.Row, thing.Figures{Authors: t.authors, Voices: t.voices, Bursting: t.isBursting()}) {
			return
		}
	}
}

// related returns the keys of the things named in at least a tenth of a thing's posts, by weight.
// Those that are seldom named without it come first.
func (c *Count) related(thing int32) []string {
	c.found = c.found[:0]
	for _, post := range c.naming.of(thing) {
		named := c.named.of(post)
		if len(named) > maxNamesRelated {
			continue
		}
		for _, other := range named {
			if w := c.weighed[post].weight; w > 0 {
				if c.shared[other] == 0 {
					c.found = append(c.found, other)
				}
				c.shared[other] += w
			}
		}
	}
	frequent := slices.DeleteFunc(c.found, func(other int32) (rare bool) {
		if rare = other == thing || c.tallies[other].muted || c.tallies[other].sensitive || 10*c.shared[other] < c.tallies[thing].weight; rare {
			c.shared[other] = 0
		}
		return rare
	})
	closeness := func(other int32) float64 {
		return float64(c.shared[other]) * float64(c.shared[other]) / float64(c.tallies[other].weight)
	}
	closest := firstFew(frequent, maxRelated, func(a, b int32) int {
		if order := cmp.Compare(closeness(b), closeness(a)); order != 0 {
			return order
		}
		return strings.Compare(c.tallies[a].Key, c.tallies[b].Key)
	})
	keys := c.list(len(closest))
	for i, other := range closest {
		keys[i] = c.tallies[other].Key
	}
	for _, other := range frequent {
		c.shared[other] = 0
	}
	return keys
}
