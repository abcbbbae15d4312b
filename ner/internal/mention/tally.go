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

// observe adds a candidate to its name's tally, and pools the tagger's types of it.
func (n *Name) observe(c *Candidate) {
	o := observationOf(c)
	n.count(o, 1)
	n.best, n.secondBest = max(n.best, o.probability), max(n.secondBest, min(n.best, o.probability))
	if o.hashtag && hasCapitalRun(c.Post.TextOf(c.Run)) {
		n.shoutedHashtags++
	}
	for _, g := range c.Guesses {
		n.typeSums[g.Type] += int32(g.Probability)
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

// A tally adds up the observations of a name.
type tally struct {
	plain, capitalised, hashtags     sample  // by how it was written
	informative, informativeCapitals float32 // counts
	shoutedHashtags                  float32
	best, secondBest                 analysis.Probability
	asFirst, asLast                  float32 // the highest mean probability of a longer name that it begins or ends
}

func (t *tally) all() sample {
	return sample{t.plain.count + t.capitalised.count + t.hashtags.count, t.plain.sum + t.capitalised.sum + t.hashtags.sum}
}

// without returns the tally of the name's other candidates.
func (t tally) without(o observation) tally {
	t.count(o, -1)
	if o.probability >= t.best {
		t.best = t.secondBest
	}
	return t
}

func (t *tally) count(o observation, sign float32) {
	s := &t.plain
	if o.hashtag {
		s = &t.hashtags
	} else if o.capitalised {
		s = &t.capitalised
	}
	s.count, s.sum = s.count+sign, s.sum+int32(sign)*int32(o.probability)
	if o.informative {
		t.informative += sign
		if o.capitalised {
			t.informativeCapitals += sign
		}
	}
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
