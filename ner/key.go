package ner

import (
	"strings"
	"unicode"

	"hybridseg/segment/token"
)

// Key returns the key of a name as a user would type it: in lower case, with Latin accents folded,
// single spaces and no '#'.
func Key(name string) string {
	folded := token.Fold(name)
	if isTidy(folded) {
		return folded
	}
	words := strings.Fields(folded)
	for i, word := range words {
		words[i] = strings.TrimLeft(word, "#")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// isTidy reports whether a key is ASCII with no '#', and has only single spaces between its words.
func isTidy(key string) bool {
	last := byte(' ')
	for _, c := range []byte(key) {
		if c < ' ' || c > '~' || c == '#' || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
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
