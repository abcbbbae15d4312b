package feature

import (
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// A leaning is a word's lexicon.Leaning, with the gist that its neighbours see.
type leaning struct {
	levels lexicon.Leaning
	// From the high bits down: how often it is in a name (three), one more than its likeliest
	// type (three), and how sure that is (two). It is 0 for an unknown word.
	gist uint8
}

func leaningOf(leanings *lexicon.Leanings, h lexicon.Hash) leaning {
	levels, known := leanings.Of(h)
	if !known {
		return leaning{}
	}
	const whole = 15 * 15
	var named, likeliest, most int
	for kind := range lexicon.LeaningTypes {
		share := levels.Level(kind) * levels.Level(kind)
		if named += share; share > most {
			likeliest, most = kind, share
		}
	}
	often, sure := stepsPassed(100*named/whole, 5, 15, 30, 50, 70, 85, 94), stepsPassed(100*most/max(named, 1), 45, 65, 85)
	return leaning{levels, often<<5 | uint8(likeliest+1)<<2 | sure}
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
func (l leaning) rough() uint64 { return uint64(l.gist &^ (1 << 5)) }

// appendFeatures takes the word's case and kind as form.
func (l leaning) appendFeatures(features []tagger.Feature, offset int, form uint64) []tagger.Feature {
	features = append(features,
		hash(leansOften, offset, uint64(l.gist>>5<<1|min(l.gist, 1))<<8|form), hash(leansTo, offset, l.rough()))
	if offset != 0 || l.gist == 0 {
		return features
	}
	for kind := range lexicon.LeaningTypes {
		features = append(features, hash(leansToEach, 0, uint64(kind<<4|l.levels.Level(kind)/2)))
	}
	return append(features, hash(leansTo, 0, 1<<32|l.rough()<<8|form))
}
