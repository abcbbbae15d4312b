package coref

import (
	"hybridseg/internal/intern"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
)

// steps run in this order, the surest first, and each sees the counts that those before it left.
// Case, accents, spacing and hashtags need none: they make one name from the start.
var steps = []func(*names){
	guessLinks,        // what each name would mean by itself
	mergeRespellings,  // "Orlovale's", "Orlovaaale"
	mergeFormalities,  // "The Verrin Post", "Acme Inc", "Verrin St"
	mergeTypos,        // "Olrovale"
	mergeDressedNames, // "Dr Orlovale", "Tamsin J Orlovale"
	mergeFullNamesOfOneThing,
	mergeShortForms, // "Orlovale", "Tamsin", "Orlo", "NYC"
	chooseLinks,     // what each means in this window
	mergeNamesOfOneThing,
	takeKnownTypes,
}

// names are the variants that a step may merge, which a user's own are not.
type names struct {
	*mention.Knowledge
	all     []*variant // commonest first
	several []*variant // those of them that are written as several words
	byHash  intern.Map[*variant]
	company *company
	texts   float64 // in the window

	cases casebook // nil unless weights are being fitted
}

func newNames(found variants, knowledge *mention.Knowledge, parts []Part, variantOf [][]*variant) *names {
	n := &names{Knowledge: knowledge, all: make([]*variant, 0, len(found.all)), byHash: found.byHash}
	for rank, v := range found.all {
		if v.rank, v.own = int32(rank), v.mentions; v.Letters == "" { // as for a user's name
			continue
		}
		if n.all = append(n.all, v); v.Written && len(v.Words) > 1 {
			n.several = append(n.several, v)
		}
	}
	for _, part := range parts {
		n.texts += float64(len(part.Occurrences))
	}
	n.company = newCompany(found.all, parts, variantOf)
	return n
}

func (n *names) resolve() {
	for _, step := range steps {
		n.company.refresh()
		step(n)
	}
}

// spelled returns the variant that the keys spell, or nil.
func (n *names) spelled(keys ...string) *variant {
	if v := n.byHash.Get(uint64(namekey.Hash(keys...))); v != nil && v.Letters != "" {
		return v
	}
	return nil
}

// kindOf returns the shipped type that a variant's commonest type stands for.
func (n *names) kindOf(v *variant) string { return n.Types.Kinds[v.commonestType()] }

// shareOf returns the share of a variant's mentions whose type stands for a shipped one.
func (n *names) shareOf(v *variant, kind string) (share float64) {
	for id, count := range v.types {
		if count > 0 && n.Types.Kinds[id] == kind {
			share += count
		}
	}
	return share / v.mentions
}
