package ner

import (
	"slices"

	"hybridseg/segment/lexicon"
)

// A merger joins the variants that the window shows to be one thing. Case, accents, spacing and
// hashtags are already one name.
type merger struct {
	*roster
	all     []*variant // commonest first
	several []*variant // those of them that have several words
}

func (r *roster) merge(commonestFirst []*variant) {
	m := merger{roster: r, all: make([]*variant, 0, len(commonestFirst))}
	for _, v := range commonestFirst {
		if v.squashed == "" { // as for a user's name
			continue
		}
		if m.all = append(m.all, v); len(v.words) > 1 {
			m.several = append(m.several, v)
		}
	}
	m.mergeRespellings()
	m.mergeTypos()
	m.mergePeople()
	m.mergeAbbreviations()
	m.mergeLastWords()
}

// named returns the variant that the keys spell, or nil.
func (m merger) named(keys ...string) *variant {
	if id, found := m.byName.Find(uint64(squashedHash(keys...))); found && m.variants[id].squashed != "" {
		return &m.variants[id]
	}
	return nil
}

// isKnown reports whether the lexicon has the name, which then is no slip for another.
func (v *variant) isKnown() bool {
	return v.Frequency > 0 || v.Lists&(lexicon.Typed|lexicon.Popular) != 0
}

// mostOutnumbered is how many times commoner a short form may be than the full name that takes it.
// Beyond that the full name is more likely a stray than what everyone means.
const mostOutnumbered = 25

// bearers gives each short name the full names that hold it.
type bearers map[*variant][]*variant

func (b bearers) add(short, full *variant) {
	if short != nil {
		b[short], short.borne = append(b[short], full), true
	}
}

// sole returns the one who has nearly all the mentions among those with a name, or nil.
// Beside someone whom the lexicon knows, a name that one post makes up counts for little.
func (b bearers) sole(short *variant) *variant {
	const dominance = 0.8
	if !short.borne || b[short] == nil {
		return nil
	}
	all := b[short]
	anyKnown := slices.ContainsFunc(all, (*variant).isKnownPerson)
	var best *variant
	var total, most float64
	seen := map[*variant]bool{short: true}
	for _, v := range all {
		if v = v.root(); seen[v] {
			continue
		}
		seen[v] = true
		weight := v.mentions
		if anyKnown && !v.isKnownPerson() && weight < 2 {
			weight /= 8
		}
		if total += weight; weight > most {
			best, most = v, weight
		}
	}
	if most < dominance*total {
		return nil
	}
	return best
}
