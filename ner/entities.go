package ner

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A variant is a name that was found at least once.
type variant struct {
	*name
	words      []string // the keys of its longest spelling; none for a user's name
	squashed   string
	id         int32
	entity     int       // index into Result.Entities
	mentions   float64   // in docs that are not repeats, and a little for those that are
	confidence float64   // added up likewise
	kinds      []float64 // mentions by type
	spellings  []*spelling
	capitals   bool     // it was written in capitals, as an acronym is
	retyped    bool     // it is a person's short name, whatever the tagger thought
	parent     *variant // the variant that it is merged into
}

type spelling struct {
	text    string
	count   float64
	quality float64
	key     string
}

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

func (w *window) variants() []*variant {
	const repeatWeight = 1.0 / 64
	byName := make([]*variant, len(w.names))
	var variants []*variant
	var spellings []*spelling
	index := intern.New(len(w.names))
	for _, f := range w.found {
		v := byName[f.name]
		if v == nil {
			v = &variant{name: &w.names[f.name], id: f.name, kinds: make([]float64, len(w.types))}
			if v.listed == nil {
				v.words = w.keysAt(v.sample)
				v.squashed = joined(v.words)
			}
			byName[f.name], variants = v, append(variants, v)
		}
		doc, weight := &w.docs[f.doc], 1.0
		if doc.silent {
			weight = repeatWeight
		}
		v.mentions += weight
		v.confidence += weight * float64(f.confidence)
		v.kinds[f.kind] += weight
		v.capitals = v.capitals || doc.units[f.start].casing == feature.Upper
		span := doc.span(int(f.start), int(f.len))
		text := doc.text[span.Start:span.End]
		h := uint64(lexicon.HashWord(text)) + uint64(f.name)
		id, seen := index.Find(h)
		if !seen {
			id, spellings = index.Add(h), append(spellings, w.rate(doc, f.place, text))
			v.spellings = append(v.spellings, spellings[id])
		}
		spellings[id].count += float64(doc.copies)
	}
	return variants
}

// rate says how fit a spelling is to be shown: words before a hashtag, proper case before
// shouting, and anything before a stretched word.
func (w *window) rate(doc *doc, p place, text string) *spelling {
	units := doc.units[p.start : p.start+p.len]
	s := &spelling{text: text, quality: 1, key: Key(text)}
	if keys := w.keysAt(p); units[0].kind == token.Hashtag {
		s.quality /= 1 << 20
		s.key = strings.Join(keys, " ")
	} else if squash(s.key) != joined(keys) {
		s.quality /= 1 << 30
	}
	const longestAcronym = 4
	if first, last := units[0], units[len(units)-1]; first.casing == feature.Lower || last.casing == feature.Lower {
		s.quality /= 16
	} else if last.casing == feature.Upper && len(squash(s.key)) > longestAcronym {
		s.quality /= 8
	}
	return s
}

// best returns the spelling to show, and its key.
func (v *variant) best() (name, key string) {
	if v.listed != nil {
		return v.listed.Name, Key(v.listed.Name)
	}
	var bestScore float64
	for _, s := range v.spellings {
		if score := s.count * s.quality; score > bestScore || score == bestScore && s.text < name {
			name, key, bestScore = s.text, s.key, score
		}
	}
	return strings.Join(strings.Fields(strings.TrimLeft(name, "#＃")), " "), key
}

// entities merges the found names, and returns the variant of each that was found.
func (w *window) entities() ([]Entity, []*variant) {
	variants := w.variants()
	w.merge(variants)
	type row struct {
		*variant
		name, key string
	}
	var rows []row
	byKey := map[string]*variant{}
	for _, v := range variants {
		if v.parent != nil {
			continue
		}
		name, key := v.best()
		if twin := byKey[key]; twin != nil { // one key is one row
			v.mergeInto(twin)
		} else {
			byKey[key], rows = v, append(rows, row{v, name, key})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	entities, byName := make([]Entity, len(rows)), make([]*variant, len(w.names))
	for i, r := range rows {
		entities[i] = Entity{Key: r.key, Name: r.name, Type: w.types[r.kind()], Confidence: r.confidence / r.mentions}
		r.entity = i
	}
	aliases := make([][]*spelling, len(rows))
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

func commonestKeys(spellings []*spelling) []string {
	const maxAliases = 12
	slices.SortFunc(spellings, func(a, b *spelling) int { return cmp.Or(cmp.Compare(b.count, a.count), strings.Compare(a.key, b.key)) })
	var keys []string
	for _, s := range spellings {
		if len(keys) < maxAliases && !slices.Contains(keys, s.key) {
			keys = append(keys, s.key)
		}
	}
	slices.Sort(keys)
	return keys
}
