package ner

import (
	"strings"
	"unicode"

	"hybridseg/segment/token"
)

// Key returns the key of a name as a user would type it: in lower case, with Latin accents folded,
// single spaces and no '#'.
func Key(name string) string {
	words := strings.Fields(token.Fold(name))
	for i, word := range words {
		words[i] = strings.TrimLeft(word, "#")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// squash leaves only a key's letters and digits, so that "spider-man", "spider man" and
// "spiderman" agree.
func squash(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return r
		}
		return -1
	}, key)
}
