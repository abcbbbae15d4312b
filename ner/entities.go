package ner

import (
	"cmp"
	"strings"

	"hybridseg/internal/radix"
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
	borne      bool     // a longer name holds it
	parent     *variant // the variant that it is merged into
}

// repeatWeight is what a mention in a repeat counts for.
const repeatWeight = 1.0 / 64

// confidenceSteps is coarse enough for sums to be exact, and so the same in any order.
const confidenceSteps = 1 << 16

func (v *variant) root() *variant {
	for v.parent != nil {
		v = v.parent
	}
	return v
}

func (v *variant) kind() (best int) {
	for kind, count := range v.kinds {
		if count > v.kinds[best] {
			best = kind
		}
	}
	return best
}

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
	const hashBits = 24
	variants := make([]*variant, len(all))
	for i, at := range radix.Order(len(all), func(i int) uint64 {
		return ^uint64(all[i].mentions/repeatWeight)<<hashBits | uint64(all[i].hash)>>(64-hashBits)
	}, func(a, b int32) int { return cmp.Compare(all[a].hash, all[b].hash) }) {
		variants[i] = &all[at]
	}
	return variants
}

// A row is a variant that heads an entity.
type row struct {
	*variant
	name, key string
}

// rows returns one for each key, in order.
func rows(commonestFirst []*variant) []row {
	all := make([]row, 0, len(commonestFirst))
	for _, v := range commonestFirst {
		if v.parent == nil {
			name, key := v.bestSpelling()
			all = append(all, row{v, name, key})
		}
	}
	sorted := make([]row, 0, len(all))
	for _, i := range radix.Order(len(all), func(i int) uint64 { return radix.Prefix(all[i].key) }, func(a, b int32) int {
		return cmp.Or(strings.Compare(all[a].key, all[b].key), int(a-b))
	}) {
		if last := len(sorted) - 1; last >= 0 && sorted[last].key == all[i].key {
			all[i].mergeInto(sorted[last].variant)
		} else {
			sorted = append(sorted, all[i])
		}
	}
	return sorted
}

// entities merges the variants, and gives each the index of its entity.
func (r *roster) entities() []Entity {
	variants := commonestFirst(r.variants)
	r.merge(variants)
	rows := rows(variants)
	entities := make([]Entity, len(rows))
	for i, row := range rows {
		entities[i] = Entity{Key: row.key, Name: row.name, Type: r.types[row.kind()], Confidence: row.confidence / confidenceSteps / row.mentions}
		row.entity = i
	}
	aliases := map[int][]spelling{}
	for i := range r.variants {
		v := &r.variants[i]
		if v.entity = v.root().entity; v.parent == nil && len(v.spellings) == 1 && v.listed == nil {
			continue
		}
		for _, s := range v.spellings {
			if s.key != entities[v.entity].Key {
				aliases[v.entity] = append(aliases[v.entity], s)
			}
		}
	}
	for i, spellings := range aliases {
		entities[i].Aliases = commonestKeys(spellings)
	}
	return entities
}
