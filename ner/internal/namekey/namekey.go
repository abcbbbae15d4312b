// Package namekey folds the spellings of a name, so that those which differ only in form agree.
package namekey

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Of returns a name in lower case, with Latin accents folded, single spaces and no '#'.
func Of(name string) string {
	folded := token.Fold(name)
	if IsTidy(folded) {
		return folded
	}
	words := strings.Fields(folded)
	for i, word := range words {
		words[i] = strings.TrimLeft(word, "#")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// IsTidy reports whether a name is ASCII with no '#', and has only single spaces between its words.
func IsTidy(name string) bool {
	last := byte(' ')
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '#' || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
}

// AppendLetters appends only the keys' letters and digits, so that "spider-man", "spider man" and
// "spiderman" agree. A lone "&" is spelled out, and the signs that end "c++" and "c#" stay.
func AppendLetters(b []byte, keys ...string) []byte {
	for _, key := range keys {
		for i, r := range key {
			switch {
			case 'a' <= r && r <= 'z', (r == '+' || r == '#') && i > 0 && key[i-1] != ' ':
				b = append(b, byte(r))
			case r == '&' && (i == 0 || key[i-1] == ' '):
				b = append(b, "and"...)
			case r != ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)):
				b = utf8.AppendRune(b, r)
			}
		}
	}
	return b
}

// Letters returns what AppendLetters appends.
func Letters(keys []string) string {
	letters := AppendLetters(make([]byte, 0, 32), keys...)
	if len(keys) == 1 && string(letters) == keys[0] {
		return keys[0] // most names need no copy
	}
	return string(letters)
}

// Hash identifies the name that the keys spell.
func Hash(keys ...string) lexicon.Hash {
	return lexicon.HashWord(string(AppendLetters(make([]byte, 0, 32), keys...)))
}
