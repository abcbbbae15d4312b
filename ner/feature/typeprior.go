package feature

import (
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// A typePrior is a word's lexicon.TypePrior, with the gist that its neighbours see.
type typePrior struct {
	levels lexicon.TypePrior
	// From the high bits down: how often it is in a name (three), one more than its likeliest
	// type (three), and how sure that is (two). It is 0 for an unknown word.
	gist uint8
}

func typePriorOf(priors *lexicon.TypePriors, h lexicon.Hash) typePrior {
	levels, known := priors.Of(h)
	if !known {
		return typePrior{}
	}
	const whole = 15 * 15
	var named, likeliest, most int
	for kind := range lexicon.PriorTypes {
		share := levels.Level(kind) * levels.Level(kind)
		if named += share; share > most {
			likeliest, most = kind, share
		}
	}
	often, sure := stepsPassed(100*named/whole, 5, 15, 30, 50, 70, 85, 94), stepsPassed(100*most/max(named, 1), 45, 65, 85)
	return typePrior{levels, often<<5 | uint8(likeliest+1)<<2 | sure}
}

func stepsPassed(percent int, steps ...int) (passed uint8) {
	for _, step := range steps {
		if percent >= step {
			passed++
		}
	}
	return passed
}

// rough is the gist, with half as many steps of how often.
func (p typePrior) rough() uint64 { return uint64(p.gist &^ (1 << 5)) }

// appendFeatures takes the word's case and kind as form.
func (p typePrior) appendFeatures(features []tagger.Feature, offset int, form uint64) []tagger.Feature {
	features = append(features,
		hash(priorOfName, offset, uint64(p.gist>>5<<1|min(p.gist, 1))<<8|form), hash(priorOfType, offset, p.rough()))
	if offset != 0 || p.gist == 0 {
		return features
	}
	for kind := range lexicon.PriorTypes {
		features = append(features, hash(priorOfEachType, 0, uint64(kind<<4|p.levels.Level(kind)/2)))
	}
	return append(features, hash(priorOfType, 0, 1<<32|p.rough()<<8|form))
}
