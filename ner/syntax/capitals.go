package syntax

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/token"
)

// CapitalsLabels is the tag set of the classifier of capitals.
var CapitalsLabels = []string{"uninformative", "informative"}

// IsInformative reports whether a post's capitals mark its names, and little else.
func IsInformative(classifier *tagger.Model, post *feature.Post) bool {
	var probabilities [2]float32
	classifier.Classify(probabilities[:], CapitalsFeatures(post))
	return probabilities[1] > probabilities[0]
}

// A casing counts how a post's words agree with their usual case.
type casing struct {
	words, capitals           int
	raised, shouted           int // common words with a capital in mid-sentence, or in capitals anywhere
	keptNames, loweredNames   int
	keptI, loweredI           int
	keptStarts, loweredStarts int
	loweredRare               int
}

func countCasing(post *feature.Post) (c casing) {
	for i, w := range post.Words {
		if w.Kind != token.Word && w.Kind != token.Contraction || w.Case == feature.Caseless || w.Key == "rt" {
			continue
		}
		capital := w.Case != feature.Lower
		either := func(kept, lowered *int) {
			if capital {
				*kept++
			} else {
				*lowered++
			}
		}
		if c.words++; capital {
			c.capitals++
		}
		switch usual := w.Capitalised.Or(-1); {
		case w.Key == "i" || strings.HasPrefix(w.Key, "i'"):
			either(&c.keptI, &c.loweredI)
		case usual > 0.85 && w.PostCapitalised.Or(1) > 0.5:
			either(&c.keptNames, &c.loweredNames)
		case usual >= 0 && w.Case == feature.Upper:
			c.shouted++
		case post.Opens(i):
			either(&c.keptStarts, &c.loweredStarts)
		case usual >= 0 && usual < 0.5 && capital:
			c.raised++
		case usual < 0 && !capital:
			c.loweredRare++
		}
	}
	return c
}

// CapitalsFeatures describes a post to the classifier. A measure gives a feature for each step
// that it reaches, so that neighbouring values share their weights.
func CapitalsFeatures(post *feature.Post) []tagger.Feature {
	const mostCount, steps = 4, 10
	c := countCasing(post)
	share := func(n int) int { return steps * n / max(1, c.words) }
	features := []tagger.Feature{tagger.FeatureOf(capitalsStyle, uint64(post.Style))}
	measures := []int{share(c.capitals), share(c.raised), share(c.shouted)}
	for _, n := range []int{
		c.capitals, c.raised, c.shouted, c.keptNames, c.loweredNames, c.keptI, c.loweredI, c.keptStarts, c.loweredStarts, c.loweredRare,
	} {
		measures = append(measures, min(n, mostCount))
	}
	for number, measure := range measures {
		for step := min(1, measure); step <= measure; step++ {
			features = append(features, tagger.FeatureOf(capitalsMeasure, uint64(number<<8|step)))
		}
	}
	return features
}
