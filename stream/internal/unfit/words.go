package unfit

import (
	"strings"
	"unicode"
)

// lookalikes are the digits, signs and Cyrillic letters that are written for Latin ones to get past a filter.
var lookalikes = strings.NewReplacer("0", "o", "1", "i", "3", "e", "4", "a", "5", "s", "$", "s", "@", "a",
	"а", "a", "е", "e", "і", "i", "о", "o", "р", "p", "с", "c", "у", "y", "х", "x")

// appendWords appends a key's words without their disguises.
func appendWords(words []string, key string) []string {
	if !strings.ContainsFunc(key, func(r rune) bool { return !isLatin(r) }) {
		return append(words, key)
	}
	for word := range strings.FieldsFuncSeq(key, partsWords) {
		if strings.ContainsFunc(word, isLatin) && strings.ContainsFunc(word, func(r rune) bool { return !isLatin(r) }) && !isListed(word) {
			word = lookalikes.Replace(strings.TrimRight(word, "0123456789"))
		}
		words = append(words, word)
	}
	return words
}

func isListed(word string) bool { return reading{}.kindOf(word) != harmless }

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' }

func partsWords(r rune) bool {
	return !isLatin(r) && r != '$' && r != '@' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
