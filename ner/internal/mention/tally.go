package mention

import (
	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
)

// An observation is what one candidate says of its name.
type observation struct {
	probability analysis.Probability // the tagger's
	hashtag     bool
	capitalised bool
	informative bool // a capital here would mean something
}

func observationOf(c *Candidate) observation {
	return observation{
		probability: c.Guesses.Total(),
		hashtag:     c.isHashtag(),
		capitalised: c.first().Case > feature.Lower && c.last().Case != feature.Lower,
		informative: c.Post.Style == feature.Normal && !c.isHashtag() && (!c.first().Opens() || c.Len > 1),
	}
}

// observe adds a candidate to a row of its name.
func observe(c *Candidate, row []int32) {
	o, t, typeSums := observationOf(c), (*tally)(row), row[len(tally{}):]
	t.count(o, 1)
	if o.hashtag && hasCapitalRun(c.Post.TextOf(c.Run)) {
		t[shoutedHashtags]++
	}
	for _, g := range c.Guesses {
		typeSums[g.Type] += int32(g.Probability)
	}
}

// hasCapitalRun reports whether a spelling has three capitals in a row.
func hasCapitalRun(spelling string) bool {
	run := 0
	for i := 0; i < len(spelling) && run < 3; i++ {
		if run++; spelling[i] < 'A' || spelling[i] > 'Z' {
			run = 0
		}
	}
	return run == 3
}

// A tally adds up the observations of a name. It is stored, so the order of its columns is fixed.
type tally [byProbability + levels]int32

// Each sample takes two columns: a count, and a sum of probabilities.
const (
	everyCase = 2 * iota
	capitalised
	hashtags

	informative = hashtags + iota - 1
	informativeCapitals
	shoutedHashtags
	byProbability // a count for each level of it: unlike a maximum, those can be added and taken away

	levels = 8
)

func (t *tally) sample(column int) sample { return sample{float32(t[column]), t[column+1]} }

func (t *tally) all() sample { return t.sample(everyCase) }

// plain returns those that are neither capitalised nor hashtags.
func (t *tally) plain() sample {
	all, capitals, tags := t.all(), t.sample(capitalised), t.sample(hashtags)
	return sample{all.count - capitals.count - tags.count, all.sum - capitals.sum - tags.sum}
}

// best returns about the highest probability.
func (t *tally) best() float32 {
	for level := levels - 1; level > 0; level-- {
		if t[byProbability+level] > 0 {
			return (float32(level) + 0.5) / levels
		}
	}
	return t.all().mean()
}

func (t *tally) count(o observation, times int32) {
	add := func(column int) { t[column], t[column+1] = t[column]+times, t[column+1]+times*int32(o.probability) }
	if add(everyCase); o.hashtag {
		add(hashtags)
	} else if o.capitalised {
		add(capitalised)
	}
	if o.informative {
		t[informative] += times
		if o.capitalised {
			t[informativeCapitals] += times
		}
	}
	t[byProbability+int(o.probability)*levels/(analysis.Certain+1)] += times
}

// A sample is some of the tagger's probabilities.
type sample struct {
	count float32
	sum   int32
}

func (s sample) total() float32 { return float32(max(0, s.sum)) / analysis.Certain }

// mean leans toward zero while there is little to go on.
func (s sample) mean() float32 { return s.total() / (s.count + 0.25) }

func fraction(p analysis.Probability) float32 { return float32(p) / analysis.Certain }
