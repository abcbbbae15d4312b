package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
)

// titles are words before a name that Wikipedia capitalises too often to pass for plain words.
var titles = []string{"mr", "mrs", "ms", "miss", "dr", "sir", "prof", "sen", "gov", "rep", "gen", "pres", "president", "senator", "governor", "pm", "lord"}

// mergePeople joins surnames and first names to the one full name that the window ties them to.
func (w *window) mergePeople(variants []*variant) {
	person := slices.Index(w.kinds, Person)
	if person < 0 {
		return
	}
	bySpelling := make(map[string]*variant, len(variants))
	var fullNames []*variant
	for _, v := range variants {
		bySpelling[v.squashed] = v
	}
	for _, v := range variants {
		if v.parent != nil || len(v.words) < 2 || !v.written || v.kind() != person {
			continue
		}
		if bare := bySpelling[joined(v.words[1:])]; bare != nil && w.isTitled(v) {
			v.mergeInto(bare)
		} else {
			fullNames = append(fullNames, v)
		}
	}
	mergeMiddleNames(fullNames)

	bearers := map[string][]*variant{}
	for _, v := range fullNames {
		bearers[v.words[0]] = append(bearers[v.words[0]], v)
		for from := 1; from < len(v.words); from++ {
			bearers[joined(v.words[from:])] = append(bearers[joined(v.words[from:])], v)
		}
	}
	type tie struct{ short, full *variant }
	var ties []tie // made at the end, so that one does not sway the next
	for _, v := range variants {
		// "Paris" is not Paris Hilton, unless the tagger often took it for a person.
		isElse := v.Lists&(lexicon.Location|lexicon.Team|lexicon.Company) != 0 && v.kinds[person] < v.mentions/5
		if v.parent != nil || isElse {
			continue
		}
		full, weight := soleBearer(bearers[v.squashed], v)
		limit := float64(mostOutnumbered)
		if full != nil && full.Lists&lexicon.Person != 0 && strings.HasSuffix(full.squashed, v.squashed) {
			limit *= 8
		}
		if full != nil && v.mentions <= limit*weight {
			ties = append(ties, tie{v, full})
		}
	}
	for _, t := range ties {
		clear(t.short.kinds)
		t.short.kinds[person], t.short.retyped = t.short.mentions, true
		t.short.mergeInto(t.full)
	}
}

func joined(words []string) string { return squash(strings.Join(words, "")) }

// isTitled reports whether a name's first word is no part of it: "President Obama", "Goal Aguero".
func (w *window) isTitled(v *variant) bool {
	first := w.config.Lexicon.Word(lexicon.HashWord(v.words[0]))
	plain := first.Capitalised.Or(1) < 0.4 && first.Lists&lexicon.FirstName == 0 && len(v.words[0]) > 3
	return slices.Contains(titles, v.words[0]) || plain && v.Lists&lexicon.Person == 0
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

// soleBearer returns the person who has nearly all the mentions among those with a name, and how
// many they are.
func soleBearer(bearers []*variant, short *variant) (*variant, float64) {
	const dominance = 0.8
	var best *variant
	var total float64
	seen := map[*variant]bool{short: true}
	for _, v := range bearers {
		if v = v.root(); !seen[v] {
			seen[v] = true
			total += v.mentions
			if best == nil || v.mentions > best.mentions {
				best = v
			}
		}
	}
	if best == nil || best.mentions < dominance*total {
		return nil, 0
	}
	return best, best.mentions
}
