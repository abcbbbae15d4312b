package ner

import (
	"math"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/segment/lexicon"
)

// A roster gathers the names that the parts of a window have found.
type roster struct {
	*Pipeline
	variants  []variant
	byName    intern.Table // numbers the variants
	spellings map[laterSpelling]int
	heard     intern.Table // the wordings that earlier groups have spoken for

	// The variants' own slices and strings are in these.
	kindSlab     slab.Slab[float64]
	spellingSlab slab.Slab[spelling]
	wordSlab     slab.Slab[string]
	letterSlab   slab.Strings
}

// A share is a part as one window sees it.
type share struct {
	*part
	variantOf []int32 // for each of its names
	repeats   []bool  // for each doc that names something: whether another speaks for its wording
}

// newRoster counts the finds of some groups, and returns a share for each of their parts.
func (p *Pipeline) newRoster(groups []*Group) (*roster, []share) {
	r := &roster{Pipeline: p, spellings: map[laterSpelling]int{}}
	var shares []share
	names, docs := 0, 0
	for _, g := range groups {
		for _, part := range g.parts {
			shares, names, docs = append(shares, share{part: part}), names+len(part.names), docs+len(part.texts)
		}
	}
	r.enrol(shares, names)
	if len(groups) > 1 {
		r.heard.Reset(docs * 2 / 3)
	}
	for i := range shares {
		r.addSpellings(&shares[i])
		r.addMentions(&shares[i], len(groups) > 1)
	}
	return r, shares
}

// enrol gives each name of each part its variant.
func (r *roster) enrol(shares []share, names int) {
	r.byName.Reset(names / 2)
	count := int32(0)
	for i := range shares {
		s := &shares[i]
		s.variantOf = make([]int32, len(s.names))
		for at := range s.names {
			id, known := r.byName.Find(uint64(s.names[at].hash))
			if !known {
				id, count = r.byName.Add(uint64(s.names[at].hash)), count+1
			}
			s.variantOf[at] = id
		}
	}
	r.variants = make([]variant, count)
	r.kindSlab.Reset(len(r.variants) * len(r.types))
	r.spellingSlab.Reset(len(r.variants))
	r.wordSlab.Reset(2 * len(r.variants))
	for _, s := range shares {
		for at, id := range s.variantOf {
			v, n := &r.variants[id], &s.names[at]
			if v.kinds == nil {
				v.kinds, v.spellings = r.kindSlab.Take(len(r.types)), r.spellingSlab.Take(1)[:0]
			} else if !n.fuller(&v.identity) {
				continue
			}
			v.identity = n.identity
			r.spellOut(v, s.at(n.keys))
		}
	}
}

func (r *roster) spellOut(v *variant, keys string) {
	v.words = r.wordSlab.Take(strings.Count(keys, string(keyEnd)))
	for i := range v.words {
		v.words[i], keys, _ = strings.Cut(keys, string(keyEnd))
	}
	var room [64]byte
	v.squashed = r.letterSlab.Clone(appendSquashed(room[:0], v.words...))
}

// addMentions counts a part's finds. Within a group a wording has one speaker already.
func (r *roster) addMentions(s *share, amongGroups bool) {
	s.repeats = make([]bool, len(s.texts))
	for d := range s.texts {
		found, t := s.foundIn(int32(d)), &s.texts[d]
		if len(found) == 0 {
			continue
		}
		if s.repeats[d] = t.silent; amongGroups && !t.silent {
			if _, s.repeats[d] = r.heard.Find(uint64(t.wording)); !s.repeats[d] {
				r.heard.Add(uint64(t.wording))
			}
		}
		weight := 1.0
		if s.repeats[d] {
			weight = repeatWeight
		}
		for _, f := range found {
			v := &r.variants[s.variantOf[f.name]]
			v.mentions += weight
			v.confidence += weight * math.Round(float64(f.confidence)*confidenceSteps)
			v.kinds[f.kind] += weight
		}
	}
}

func (r *roster) addSpellings(s *share) {
	for i := range s.spellings {
		found := &s.spellings[i]
		v := &r.variants[s.variantOf[found.name]]
		at := r.findSpelling(v, s.at(found.text))
		if at == len(v.spellings) {
			v.spellings = append(v.spellings, spelling{text: s.at(found.text), key: s.at(found.key), quality: float64(found.quality)})
		}
		v.spellings[at].count += float64(found.count)
		v.capitals = v.capitals || found.capitals
	}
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

// A meaning is what a variant has turned out to stand for.
type meaning struct {
	entity  int32
	kind    uint8 // of all its mentions, if it is retyped
	retyped bool
}

// meanings returns one for each variant, once they have their entities.
func (r *roster) meanings() []meaning {
	meanings := make([]meaning, len(r.variants))
	for i := range r.variants {
		v := &r.variants[i]
		if meanings[i].entity = int32(v.entity); v.retyped && r.config.Recognizer != Tagger {
			meanings[i].kind, meanings[i].retyped = uint8(v.kind()), true
		}
	}
	return meanings
}
