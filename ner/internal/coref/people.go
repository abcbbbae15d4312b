package coref

import (
	"slices"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// mergeDressedNames joins the names of a person that have a word more to those that lack it.
func mergeDressedNames(n *names) {
	var fullNames []*variant
	for _, v := range n.several {
		if v.isMerged() || n.kindOf(v) != entitytype.Person {
			continue
		}
		if bare := bareName(n, v); bare != nil && !v.isSure() {
			v.mergeInto(bare)
		} else {
			fullNames = append(fullNames, v)
		}
	}
	mergeMiddleNames(fullNames)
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
		if byHash[outer] == nil || longer[outer] > 1 || v.isOtherThan(byHash[outer]) {
			continue
		}
		v.unite(byHash[outer])
		if inner := byHash[namekey.Hash(v.Words[1:]...)]; inner != nil && inner.Lists&lexicon.Person == 0 && !v.isOtherThan(inner) {
			v.unite(inner)
		}
	}
}
