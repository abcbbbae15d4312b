package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
)

// titles are words before a name that Wikipedia capitalises too often to pass for plain words.
var titles = []string{"mr", "mrs", "ms", "miss", "dr", "sir", "prof", "sen", "gov", "rep", "gen", "pres", "president", "senator", "governor", "pm", "lord"}

// mergePeople joins surnames and first names to the one full name that the window ties them to.
func (p *Pipeline) mergePeople(variants []*variant, bySpelling map[string]*variant) {
	person := slices.Index(p.kinds, Person)
	if person < 0 {
		return
	}
	var fullNames []*variant
	for _, v := range variants {
		if v.parent != nil || len(v.words) < 2 || !v.written || v.kind() != person {
			continue
		}
		if bare := p.bareName(v, bySpelling); bare != nil {
			v.mergeInto(bare)
		} else {
			fullNames = append(fullNames, v)
		}
	}
	mergeMiddleNames(fullNames)

	bearers := map[*variant][]*variant{}
	bear := func(full *variant, part string) {
		if short := bySpelling[part]; short != nil {
			bearers[short] = append(bearers[short], full)
		}
	}
	for _, v := range fullNames {
		bear(v, v.words[0])
		for from := 1; from < len(v.words); from++ {
			bear(v, joined(v.words[from:]))
		}
	}
	type tie struct{ short, full *variant }
	var ties []tie // made at the end, so that one does not sway the next
	for _, v := range variants {
		// "Paris" is not Paris Hilton, unless the tagger often took it for a person.
		isElse := v.Lists&(lexicon.Location|lexicon.Team|lexicon.Company) != 0 && v.Q() >= 0.2 && v.kinds[person] < v.mentions/5
		if v.parent != nil || isElse {
			continue
		}
		if full := soleBearer(bearers[v], v); full != nil && v.mentions <= full.reach(v) {
			ties = append(ties, tie{v, full})
		}
	}
	for _, t := range ties {
		t.short.becomeShortFor(t.full, person)
	}
}

func joined(words []string) string { return squash(strings.Join(words, "")) }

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
func (p *Pipeline) bareName(v *variant, bySpelling map[string]*variant) *variant {
	bare := bySpelling[joined(v.words[1:])]
	if bare == nil || slices.Contains(titles, v.words[0]) {
		return bare
	}
	first := p.config.Lexicon.Word(lexicon.HashWord(v.words[0]))
	if v.isKnownPerson() || first.Lists&lexicon.FirstName != 0 {
		return nil
	}
	alone := bySpelling[v.words[0]] // two people in a list
	if first.Capitalised.Or(1) < 0.4 || first.English < 0 || alone != nil && min(alone.mentions, bare.mentions) > 2*v.mentions {
		return bare
	}
	return nil
}

// mergeMiddleNames joins a name of three words to the commoner names that leave out its first or
// second word. It ties "Kun Aguero" to "Sergio Aguero" where people also write all three.
func mergeMiddleNames(fullNames []*variant) {
	bySpelling := map[string]*variant{}
	longer := map[string]int{}
	for _, v := range fullNames {
		bySpelling[v.squashed] = v
		if len(v.words) == 3 {
			longer[joined([]string{v.words[0], v.words[2]})]++
		}
	}
	for _, v := range fullNames {
		if len(v.words) != 3 {
			continue
		}
		outer := joined([]string{v.words[0], v.words[2]})
		if bySpelling[outer] == nil || longer[outer] > 1 {
			continue
		}
		v.unite(bySpelling[outer])
		if inner := bySpelling[joined(v.words[1:])]; inner != nil && inner.Lists&lexicon.Person == 0 {
			v.unite(inner)
		}
	}
}

// soleBearer returns the person who has nearly all the mentions among those with a name, or nil.
// Beside someone whom the lexicon knows, a name that one post makes up counts for little.
func soleBearer(bearers []*variant, short *variant) *variant {
	const dominance = 0.8
	if len(bearers) == 0 {
		return nil
	}
	anyKnown := slices.ContainsFunc(bearers, (*variant).isKnownPerson)
	var best *variant
	var total, most float64
	seen := map[*variant]bool{short: true}
	for _, v := range bearers {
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
