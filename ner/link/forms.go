package link

import (
	"slices"
	"strings"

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
