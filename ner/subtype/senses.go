package subtype

import (
	"maps"
	"slices"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// Senses counts how a reference work uses names. A gazetteer says that "Arsenal" can be a team, a
// company or a film; these counts say that it is mostly a team.
type Senses map[lexicon.Hash]shares

// Add counts uses of the name that the keys spell.
func (s Senses) Add(keys []string, label Label, count float32) {
	name := lexicon.HashWords(keys)
	counts := s[name]
	counts[label] += count
	s[name] = counts
}

func (s Senses) addRows(rows map[tagger.Feature]shares) {
	const unseen = 0.1                                 // the count of a sense that was never met
	for _, name := range slices.Sorted(maps.Keys(s)) { // so that colliding keys always end alike
		counts := s[name]
		for label := range counts {
			counts[label] += unseen
		}
		rows[tagger.FeatureOf(sense, uint64(name))] = counts
	}
}
