package ner

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
)

// A variant is a name that was found at least once.
type variant struct {
	identity
	words      []string // the keys of its longest spelling; none for a user's name
	squashed   string
	entity     int       // index into Result.Entities
	mentions   float64   // in docs that are not repeats, and a little for those that are
	confidence float64   // added up likewise, in steps of 1/confidenceSteps
	kinds      []float64 // mentions by type
	spellings  []spelling
	capitals   bool     // it was written in capitals, as an acronym is
	retyped    bool     // it is a short form, and has its full name's type whatever the tagger thought
	parent     *variant // the variant that it is merged into
}

// confidenceSteps is coarse enough for sums to be exact, and so the same in any order.
const confidenceSteps = 1 << 16

func (v *variant) root() *variant {
	for v.parent != nil {
		v = v.parent
	}
	return v
}

func (v *variant) kind() int { return slices.Index(v.kinds, slices.Max(v.kinds)) }

// mergeInto makes v an alias of other, which keeps its own spellings for its name.
func (v *variant) mergeInto(other *variant) {
	if v, other = v.root(), other.root(); v == other {
		return
	}
	v.parent = other
	other.mentions += v.mentions
	other.confidence += v.confidence
	for kind, count := range v.kinds {
		other.kinds[kind] += count
	}
}

func (v *variant) becomeShortFor(full *variant, kind int) {
	clear(v.kinds)
	v.kinds[kind], v.retyped = v.mentions, true
	v.mergeInto(full)
}

// unite merges the rarer of two variants into the commoner.
func (v *variant) unite(other *variant) {
	if v.root().mentions > other.root().mentions {
		v, other = other, v
	}
	v.mergeInto(other)
}

func commonestFirst(all []variant) []*variant {
	type ranked struct {
		mentions float64
		hash     lexicon.Hash
		index    int
	}
	ranks := make([]ranked, len(all))
	for i := range all {
		ranks[i] = ranked{all[i].mentions, all[i].hash, i}
	}
	slices.SortFunc(ranks, func(a, b ranked) int {
		if a.mentions != b.mentions {
			return cmp.Compare(b.mentions, a.mentions)
		}
		return cmp.Compare(a.hash, b.hash)
	})
	variants := make([]*variant, len(all))
	for i, r := range ranks {
		variants[i] = &all[r.index]
	}
	return variants
}

// entities merges the variants, and gives each the index of its entity.
func (r *roster) entities() []Entity {
	variants := commonestFirst(r.variants)
	r.merge(variants)
	type row struct {
		*variant
		name, key string
	}
	rows := make([]row, 0, len(variants))
	byKey := make(map[string]*variant, len(variants))
	for _, v := range variants {
		if v.parent != nil {
			continue
		}
		name, key := v.bestSpelling()
		if twin := byKey[key]; twin != nil { // one key is one row
			v.mergeInto(twin)
		} else {
			byKey[key], rows = v, append(rows, row{v, name, key})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	entities := make([]Entity, len(rows))
	for i, row := range rows {
		entities[i] = Entity{Key: row.key, Name: row.name, Type: r.types[row.kind()], Confidence: row.confidence / confidenceSteps / row.mentions}
		row.entity = i
	}
	aliases := make([][]spelling, len(rows))
	for _, v := range variants {
		i := v.root().entity
		v.entity = i
		for _, s := range v.spellings {
			if s.key != entities[i].Key {
				aliases[i] = append(aliases[i], s)
			}
		}
	}
	for i := range entities {
		entities[i].Aliases = commonestKeys(aliases[i])
	}
	return entities
}
