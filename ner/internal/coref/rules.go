package coref

import (
	"slices"

	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// A rule merges the variants that it can show to be one thing. Case, accents, spacing and hashtags
// need none: they make one name from the start.
type rule func(*names)

// rules run in this order, the surest first, and each sees the counts that those before it left.
var rules = []rule{
	mergeRespellings, // "Orlovale's", "Orlovaaale"
	mergeTypos,       // "Olrovale"
	mergePeople,      // "Orlovale", "Tamsin", "Dr Orlovale"
	mergeShortForms,  // "Man City", "NYC", "Acme Inc"
	mergeLastWords,   // "Mail" for "Daily Mail"
}

// names are the variants that a rule may merge, which a user's own are not.
type names struct {
	*mention.Knowledge
	all     []*variant // commonest first
	several []*variant // those of them that are written as several words
	byHash  map[lexicon.Hash]*variant
}

func newNames(found variants, knowledge *mention.Knowledge) *names {
	n := &names{Knowledge: knowledge, all: make([]*variant, 0, len(found.all)), byHash: found.byHash}
	for _, v := range found.all {
		if v.Letters == "" { // as for a user's name
			continue
		}
		if n.all = append(n.all, v); v.Written && len(v.Words) > 1 {
			n.several = append(n.several, v)
		}
	}
	return n
}

// spelled returns the variant that the keys spell, or nil.
func (n *names) spelled(keys ...string) *variant {
	if v := n.byHash[namekey.Hash(keys...)]; v != nil && v.Letters != "" {
		return v
	}
	return nil
}

// kindOf returns the shipped type that a variant's commonest type stands for.
func (n *names) kindOf(v *variant) string { return n.Types.Kinds[v.commonestType()] }

// antecedents gives each short name the full names that it could stand for.
type antecedents map[*variant][]*variant

func (a antecedents) add(short, full *variant) {
	if short != nil {
		a[short] = append(a[short], full)
	}
}

// dominant returns the antecedent that has nearly all their mentions, or nil. Beside someone whom
// the lexicon knows, a name that one post makes up counts for little.
func (a antecedents) dominant(short *variant) *variant {
	const dominance, strayWeight = 0.8, 1.0 / 8
	all := a[short]
	if all == nil {
		return nil
	}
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
			weight *= strayWeight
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
