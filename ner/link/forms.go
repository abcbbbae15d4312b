package link

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/token"
)

// titleForms are the names that follow from a title.
type titleForms struct {
	whole, bare, initials string
	words                 []string
}

func formsOf(t Thing) titleForms {
	name, _ := t.Split()
	f := titleForms{whole: namekey.Letters(token.Keys(t.Title)), bare: namekey.Letters(token.Keys(name)), words: token.Keys(t.Title)}
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(" -.", r) }) {
		if 'A' <= word[0] && word[0] <= 'Z' {
			f.initials += strings.ToLower(word[:1])
		}
	}
	return f
}

func (f titleForms) sources(keys []string) Sources {
	switch letters := namekey.Letters(keys); {
	case letters == f.whole:
		return Title
	case letters == f.bare:
		return BareTitle
	case letters == f.initials:
		return Initials
	case !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(f.words, key) }):
		return TitleWords
	}
	return 0
}

// guessAliases returns the short names that people give to things of a kind, unless they are among
// the known ones. Each gets a part of the weight of the heaviest of those.
func guessAliases(t Thing, known []Alias) (guesses []Alias) {
	const shortest = 4 // bytes
	var heaviest float64
	for _, a := range known {
		heaviest = max(heaviest, a.Weight)
	}
	guess := func(name string, share float64) {
		folded := token.Fold(name)
		if len(name) >= shortest && !slices.ContainsFunc(known, func(a Alias) bool { return token.Fold(a.Name) == folded }) {
			guesses = append(guesses, Alias{Name: name, Weight: share * heaviest, Sources: Guessed})
		}
	}
	name, _ := t.Split()
	words := strings.Fields(name)
	switch {
	case len(words) < 2:
	case t.Kind != Person && t.Kind != Place && arabic(words[len(words)-1]) != "": // "PS4", "GTA V"
		last := words[len(words)-1]
		if series := strings.Map(keepCapitals, strings.TrimSuffix(name, last)); len(series) > 1 && len(series) <= 4 {
			guess(series+" "+last, 0.1)
			guess(series+" "+arabic(last), 0.1)
		}
	case t.Kind == Person && len(words) == 2:
		guess(words[1], 0.05)
	case t.IsClub():
		for end := 1; end < len(words); end++ { // its town
			guess(strings.Join(words[:end], " "), 0.02)
		}
	case t.Kind == Work || t.Kind == Unknown:
		if _, subtitle, found := strings.Cut(name, ": "); found && strings.Contains(subtitle, " ") {
			guess(subtitle, 0.5)
			if bare, found := strings.CutPrefix(subtitle, "The "); found && strings.Contains(bare, " ") {
				guess(bare, 0.2)
			}
		}
	}
	return guesses
}

// arabic returns the digit for a sequel's number, or "" if the word is none.
func arabic(word string) string {
	for i, roman := range []string{"II", "III", "IV", "V", "VI", "VII"} {
		if digit := strconv.Itoa(i + 2); word == roman || word == digit {
			return digit
		}
	}
	return ""
}

func keepCapitals(r rune) rune {
	if unicode.IsUpper(r) {
		return r
	}
	return -1
}
