package ner

import (
	"math"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/internal/vec"
	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
)

// A roster gathers the names that the parts of a window find, in any order.
type roster struct {
	*Pipeline
	variants  []variant
	byName    intern.Table // numbers the variants
	spellings map[laterSpelling]int

	// The variants' own slices and strings are in these.
	kindSlab     slab.Slab[float64]
	wordSlab     slab.Slab[string]
	spellingSlab slab.Slab[spelling]
	letterSlab   slab.Strings
}

// add counts a part's findings. It returns them as mentions of variants, for resolve to finish.
func (r *roster) add(w *window) []Mention {
	variantOf := r.enrol(w)
	mentions := make([]Mention, len(w.found))
	for i := range w.found {
		f, coming := &w.found[i], &w.found[min(i+lookAhead, len(w.found)-1)]
		w.prefetchPlace(coming.place)
		vec.PrefetchLines(&r.variants[variantOf[coming.name]], 3*vec.Line)
		v, doc, weight := &r.variants[variantOf[f.name]], &w.docs[f.doc], 1.0
		if doc.silent {
			weight = repeatWeight
		}
		v.mentions += weight
		v.confidence += weight * math.Round(float64(f.confidence)*confidenceSteps)
		v.kinds[f.kind] += weight
		v.capitals = v.capitals || doc.units[f.start].casing == feature.Upper
		span := doc.span(int(f.start), int(f.len))
		text := doc.text[span.Start:span.End]
		at := r.findSpelling(v, text)
		if at == len(v.spellings) {
			s := w.spellingAt(f.place, text)
			s.text, s.key = r.letterSlab.Copy(s.text), r.letterSlab.Copy(s.key)
			v.spellings = append(v.spellings, s)
		}
		v.spellings[at].count += float64(doc.copies)
		mentions[i] = Mention{span, int(variantOf[f.name]), w.types[f.kind], float64(f.confidence)}
	}
	return mentions
}

// findSpelling returns a text's index among a variant's spellings. A new one must be added next.
func (r *roster) findSpelling(v *variant, text string) int {
	const scanned = 4 // nearly every name has no more
	for i := range min(len(v.spellings), scanned) {
		if v.spellings[i].text == text {
			return i
		}
	}
	if len(v.spellings) < scanned {
		return len(v.spellings)
	}
	key := laterSpelling{v.hash, text}
	if _, seen := r.spellings[key]; !seen {
		r.spellings[key] = len(v.spellings)
	}
	return r.spellings[key]
}

type laterSpelling struct {
	variant lexicon.Hash
	text    string
}

// enrol returns the variant of each name that a part has found.
func (r *roster) enrol(w *window) (variantOf []int32) {
	found, count := make([]bool, len(w.names)), 0
	for i := range w.found {
		if name := w.found[i].name; !found[name] {
			found[name], count = true, count+1
		}
	}
	if r.variants == nil {
		r.variants, r.byName, r.spellings = make([]variant, 0, count), intern.New(count), map[laterSpelling]int{}
		r.kindSlab.Reset(count * len(r.types))
		r.wordSlab.Reset(2 * count)
		r.spellingSlab.Reset(count)
	}
	var keys []string
	variantOf = make([]int32, len(w.names))
	for i := range w.names {
		if !found[i] {
			continue
		}
		w.prefetchPlace(w.names[min(i+lookAhead, len(w.names)-1)].sample)
		n := &w.names[i]
		id, known := r.byName.Find(uint64(n.hash))
		if !known {
			id, r.variants = r.byName.Add(uint64(n.hash)), append(r.variants, variant{kinds: r.kindSlab.Take(len(r.types)), spellings: r.spellingSlab.Take(1)[:0]})
		}
		if v := &r.variants[id]; !known || n.fuller(&v.identity) {
			if v.identity = n.identity; n.listed == nil {
				keys = w.appendKeys(keys[:0], n.sample)
				w.letters = appendSquashed(w.letters[:0], keys...)
				v.words, v.squashed = r.wordSlab.Take(len(keys)), r.letterSlab.Clone(w.letters)
				for i, key := range keys {
					v.words[i] = r.letterSlab.Copy(key)
				}
			}
		}
		variantOf[i] = id
	}
	return variantOf
}

// resolve turns mentions of variants into mentions of their entities.
func (r *roster) resolve(mentions []Mention) {
	for i := range mentions {
		v := &r.variants[mentions[i].Entity]
		if mentions[i].Entity = v.entity; v.retyped && r.config.Recognizer != Tagger {
			mentions[i].Type = r.types[v.kind()]
		}
	}
}
