package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
)

// titles are words before a name that Wikipedia capitalises too often to pass for plain words.
var titles = []string{"mr", "mrs", "ms", "miss", "dr", "sir", "prof", "sen", "gov", "rep", "gen", "pres", "president", "senator", "governor", "pm", "lord"}

// mergePeople joins surnames and first names to the one full name that the window ties them to.
func (m merger) mergePeople() {
	person := slices.Index(m.kinds, Person)
	if person < 0 {
		return
	}
	var fullNames []*variant
	for _, v := range m.several {
		if v.parent != nil || !v.written || v.kind() != person {
			continue
		}
		if bare := m.bareName(v); bare != nil {
			v.mergeInto(bare)
		} else {
			fullNames = append(fullNames, v)
		}
	}
	mergeMiddleNames(fullNames)

	parts := bearers{}
	for _, v := range fullNames {
		parts.add(m.named(v.words[0]), v)
		for from := 1; from < len(v.words); from++ {
			parts.add(m.named(v.words[from:]...), v)
		}
	}
	type tie struct{ short, full *variant }
	var ties []tie // made at the end, so that one does not sway the next
	for _, v := range m.all {
		if !v.borne || v.parent != nil {
			continue
		}
		// "Paris" is not Paris Hilton, unless the tagger often took it for a person.
		isElse := v.Lists&(lexicon.Location|lexicon.Team|lexicon.Company) != 0 && v.Q() >= 0.2 && v.kinds[person] < v.mentions/5
		if full := parts.sole(v); !isElse && full != nil && v.mentions <= full.reach(v) {
			ties = append(ties, tie{v, full})
		}
	}
	for _, t := range ties {
		t.short.becomeShortFor(t.full, person)
	}
}

func (v *variant) isKnownPerson() bool {
	return v.Lists&(lexicon.Person|lexicon.Popular) != 0 || v.Keyphraseness != 0
}

// reach returns how many mentions of a short form a full name can account for. A name that
// nothing but one post attests is more likely a stray than what everyone means.
func (v *variant) reach(short *variant) float64 {
	switch {
	case v.isKnownPerson() && strings.HasSuffix(v.squashed, short.squashed):
		return 8 * mostOutnumbered * v.mentions
	case v.isKnownPerson():
		return mostOutnumbered * v.mentions
	}
	return min(mostOutnumbered, 5*v.mentions) * v.mentions
}

// bareName returns the name that v only dresses up, as "President Obama" and "Goal Aguero" do, or nil.
func (m merger) bareName(v *variant) *variant {
	bare := m.named(v.words[1:]...)
	if bare == nil || slices.Contains(titles, v.words[0]) {
		return bare
	}
	first := m.config.Lexicon.Word(lexicon.HashWord(v.words[0]))
	if v.isKnownPerson() || first.Lists&lexicon.FirstName != 0 {
		return nil
	}
	alone := m.named(v.words[0]) // two people in a list
	if first.Capitalised.Or(1) < 0.4 || first.English < 0 || alone != nil && min(alone.mentions, bare.mentions) > 2*v.mentions {
		return bare
	}
	return nil
}

// mergeMiddleNames joins a name of three words to the commoner names that leave out its first or
// second word. It ties "Kun Aguero" to "Sergio Aguero" where people also write all three.
func mergeMiddleNames(fullNames []*variant) {
	byName := make(map[lexicon.Hash]*variant, len(fullNames))
	longer := map[lexicon.Hash]int{}
	for _, v := range fullNames {
		byName[v.hash] = v
		if len(v.words) == 3 {
			longer[squashedHash(v.words[0], v.words[2])]++
		}
	}
	for _, v := range fullNames {
		if len(v.words) != 3 {
			continue
		}
		outer := squashedHash(v.words[0], v.words[2])
		if byName[outer] == nil || longer[outer] > 1 {
			continue
		}
		v.unite(byName[outer])
		if inner := byName[squashedHash(v.words[1:]...)]; inner != nil && inner.Lists&lexicon.Person == 0 {
			v.unite(inner)
		}
	}
}
