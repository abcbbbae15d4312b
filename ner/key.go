package ner

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/segment/lexicon"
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

// appendSquashed appends only the keys' letters and digits, so that "spider-man", "spider man" and
// "spiderman" agree.
func appendSquashed(b []byte, keys ...string) []byte {
	for _, key := range keys {
		for _, r := range key {
			if 'a' <= r && r <= 'z' {
				b = append(b, byte(r))
			} else if r != ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) {
				b = utf8.AppendRune(b, r)
			}
		}
	}
	return b
}

func squash(key string) string { return string(appendSquashed(nil, key)) }

// squashedHash returns the hash of the name that the keys spell.
func squashedHash(keys ...string) lexicon.Hash {
	var room [32]byte
	return lexicon.HashWord(string(appendSquashed(room[:0], keys...)))
}
