package coref

import (
	"slices"
	"strings"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// mergePeople joins surnames and first names to the one full name that the window ties them to.
func mergePeople(n *names) {
	person, exists := n.Types.OfKind(entitytype.Person)
	if !exists {
		return
	}
	var fullNames []*variant
	for _, v := range n.several {
		if v.isMerged() || v.commonestType() != person {
			continue
		}
		if bare := bareName(n, v); bare != nil {
			v.mergeInto(bare)
		} else {
			fullNames = append(fullNames, v)
		}
	}
	mergeMiddleNames(fullNames)

	holders := antecedents{}
	for _, v := range fullNames {
		holders.add(n.spelled(v.Words[0]), v)
		for from := 1; from < len(v.Words); from++ {
			holders.add(n.spelled(v.Words[from:]...), v)
		}
	}
	type tie struct{ short, full *variant }
	var ties []tie // made at the end, so that one does not sway the next
	for _, v := range n.all {
		// "Paris" is not Paris Hilton, unless the tagger often took it for a person.
		isPlaceOrFirm := v.Lists&(lexicon.Location|lexicon.Team|lexicon.Company) != 0 && v.Q() >= 0.2 && v.types[person] < v.mentions/5
		if v.isMerged() || isPlaceOrFirm {
			continue
		}
		if full := holders.dominant(v); full != nil && v.mentions <= full.reach(v) {
			ties = append(ties, tie{v, full})
		}
	}
	for _, t := range ties {
		t.short.becomeShortFor(t.full, person)
	}
}

// reach returns how many mentions of a short form a full name can account for: most for the surname
// of someone whom the lexicon knows, and few for a name that nothing but one post attests.
func (v *variant) reach(short *variant) float64 {
	const mostOutnumbered = 25 // beyond that the full name is more likely a stray than what everyone means
	switch {
	case v.isKnownPerson() && strings.HasSuffix(v.Letters, short.Letters):
		return 8 * mostOutnumbered * v.mentions
	case v.isKnownPerson():
		return mostOutnumbered * v.mentions
	}
	return min(mostOutnumbered, 5*v.mentions) * v.mentions
}

// bareName returns the name that v only dresses up, as "President Obama" and "Goal Aguero" do, or nil.
func bareName(n *names, v *variant) *variant {
	bare := n.spelled(v.Words[1:]...)
	if bare == nil || slices.Contains(n.Vocabulary().Titles, v.Words[0]) {
		return bare
	}
	first := n.Lexicon.Word(lexicon.HashWord(v.Words[0]))
	if v.isKnownPerson() || first.Lists&lexicon.FirstName != 0 {
		return nil
	}
	alone := n.spelled(v.Words[0])
	isTwoPeople := alone != nil && min(alone.mentions, bare.mentions) > 2*v.mentions
	if isPlainWord := first.Capitalised.Or(1) < 0.4 || first.English < 0; isPlainWord || isTwoPeople {
		return bare
	}
	return nil
}

// mergeMiddleNames joins a name of three words to the commoner names that leave out its first or
// second word. It ties "Kun Aguero" to "Sergio Aguero" where people also write all three.
func mergeMiddleNames(fullNames []*variant) {
	byHash := make(map[lexicon.Hash]*variant, len(fullNames))
	longer := map[lexicon.Hash]int{}
	for _, v := range fullNames {
		byHash[v.Hash] = v
		if len(v.Words) == 3 {
			longer[namekey.Hash(v.Words[0], v.Words[2])]++
		}
	}
	for _, v := range fullNames {
		if len(v.Words) != 3 {
			continue
		}
		outer := namekey.Hash(v.Words[0], v.Words[2])
		if byHash[outer] == nil || longer[outer] > 1 {
			continue
		}
		v.unite(byHash[outer])
		if inner := byHash[namekey.Hash(v.Words[1:]...)]; inner != nil && inner.Lists&lexicon.Person == 0 {
			v.unite(inner)
		}
	}
}
