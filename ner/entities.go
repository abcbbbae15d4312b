package ner

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
)

// A variant is a name that was found at least once.
type variant struct {
	*name
	words      []string // the keys of its longest spelling; none for a user's name
	squashed   string
	id         int32
	entity     int       // index into Result.Entities
	mentions   float64   // in docs that are not repeats, and a little for those that are
	confidence float64   // added up likewise, in steps of 1/confidenceSteps
	kinds      []float64 // mentions by type
	spellings  []spelling
	capitals   bool     // it was written in capitals, as an acronym is
	retyped    bool     // it is a person's short name, whatever the tagger thought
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

// unite merges the rarer of two variants into the commoner.
func (v *variant) unite(other *variant) {
	if v.root().mentions > other.root().mentions {
		v, other = other, v
	}
	v.mergeInto(other)
}

// variants returns the names that were found, commonest first.
func (w *window) variants() []*variant {
	const repeatWeight = 1.0 / 64
	variantOf, count := make([]int32, len(w.names)), int32(0) // one more than its index
	for _, f := range w.found {
		if variantOf[f.name] == 0 {
			count++
			variantOf[f.name] = count
		}
	}
	all, kinds := make([]variant, count), make([]float64, int(count)*len(w.types))
	spellings := intern.New(int(count))
	var spellingOf []int32 // for each of spellings, its index among its variant's
	for _, f := range w.found {
		at := int(variantOf[f.name] - 1)
		v := &all[at]
		if v.name == nil {
			v.name, v.id, v.kinds = &w.names[f.name], f.name, kinds[at*len(w.types):][:len(w.types)]
			if v.listed == nil {
				v.words = w.keysAt(v.sample)
				v.squashed = joined(v.words)
			}
		}
		doc, weight := &w.docs[f.doc], 1.0
		if doc.silent {
			weight = repeatWeight
		}
		v.mentions += weight
		v.confidence += weight * math.Round(float64(f.confidence)*confidenceSteps)
		v.kinds[f.kind] += weight
		v.capitals = v.capitals || doc.units[f.start].casing == feature.Upper
		span := doc.span(int(f.start), int(f.len))
		text := doc.text[span.Start:span.End]
		h := uint64(lexicon.HashWord(text)) + uint64(f.name)
		id, seen := spellings.Find(h)
		if !seen {
			id, spellingOf = spellings.Add(h), append(spellingOf, int32(len(v.spellings)))
			v.spellings = append(v.spellings, spelling{text: text, key: w.keyAt(f.place, text), place: f.place})
		}
		v.spellings[spellingOf[id]].count += float64(doc.copies)
	}
	return commonestFirst(all)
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

// entities merges the found names, and returns the variant of each that was found.
func (w *window) entities() ([]Entity, []*variant) {
	variants := w.variants()
	w.merge(variants)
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
		name, key := w.bestSpelling(v)
		if twin := byKey[key]; twin != nil { // one key is one row
			v.mergeInto(twin)
		} else {
			byKey[key], rows = v, append(rows, row{v, name, key})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	entities, byName := make([]Entity, len(rows)), make([]*variant, len(w.names))
	for i, r := range rows {
		entities[i] = Entity{Key: r.key, Name: r.name, Type: w.types[r.kind()], Confidence: r.confidence / confidenceSteps / r.mentions}
		r.entity = i
	}
	aliases := make([][]spelling, len(rows))
	for _, v := range variants {
		i := v.root().entity
		v.entity, byName[v.id] = i, v
		for _, s := range v.spellings {
			if s.key != entities[i].Key {
				aliases[i] = append(aliases[i], s)
			}
		}
	}
	for i := range entities {
		entities[i].Aliases = commonestKeys(aliases[i])
	}
	return entities, byName
}
