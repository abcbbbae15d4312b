// Package boundary finds the words in text that is written without spaces.
//
// Each gap between two characters is decided alone, by the runs of up to three characters near it and by
// their scripts (Neubig, Nakata and Mori 2011). A run is looked up once, and votes on all its gaps.
package boundary

import "unicode/utf8"

// A Model is a table of rows, read in place. A row is a check of its key, and then a weight for each
// gap from the one that is two before the run's first character.
type Model []byte

const (
	rowBits = 18
	rowSize = 8
	reach   = rowSize - 1 // gaps
	lead    = 2           // of those, the ones before the run's own first

	longestRun    = 3
	longestScript = 5 // the scripts of so many characters make one more key
	keysPerStart  = longestRun + 1
)

// Cut appends the offsets in text at which a word starts, but for the first. Text in a script with
// spaces is one word.
func (m Model) Cut(offsets []int, text string) []int {
	if first, size := utf8.DecodeRuneInString(text); scriptOf(first) == otherScript || size == len(text) {
		return offsets
	}
	var runeRoom [64]rune
	var sumRoom [len(runeRoom) + reach]int32
	runes := padded(runeRoom[:0], text)
	sums := append(sumRoom[:0], make([]int32, len(runes)+reach)...)
	for start := range runes {
		gaps := (*[reach]int32)(sums[start:])
		for _, key := range keysAt(runes[start:]) {
			if row := (*[rowSize]byte)(m[key.row()*rowSize:]); row[0] == key.check() {
				for i := range gaps {
					gaps[i] += int32(int8(row[1+i]))
				}
			}
		}
	}
	before := sums[lead+1:] // each character of the text
	for at, r := range text {
		if at > 0 && before[0] > 0 && scriptOf(r) != otherScript {
			offsets = append(offsets, at)
		}
		before = before[1:]
	}
	return offsets
}

const edge = ' '

func padded(runes []rune, text string) []rune {
	runes = append(runes, edge)
	for _, r := range text {
		runes = append(runes, r)
	}
	return append(runes, edge)
}

type key uint64

func (k key) row() int    { return int(k >> (64 - rowBits)) }
func (k key) check() byte { return byte(k >> 32) }

// keysAt returns the keys of the runs that start with the first of some characters.
func keysAt(runes []rune) (keys [keysPerStart]key) {
	const scatter = 0x9e3779b97f4a7c15
	var run, scripts key
	for i := range longestScript {
		r := rune(edge)
		if i < len(runes) {
			r = runes[i]
		}
		if scripts = scripts<<3 | key(scriptOf(r)); i < longestRun {
			run = (run ^ run>>29 + key(r)) * scatter
			keys[i] = run
		}
	}
	keys[longestRun] = ^scripts * scatter
	return keys
}

const (
	otherScript = iota
	hiragana
	katakana
	longVowel
	ideograph
)

func scriptOf(r rune) int {
	switch {
	case r >= '㐀' && r <= '鿿', r == '々':
		return ideograph
	case r >= 'ぁ' && r <= 'ゖ':
		return hiragana
	case r == 'ー':
		return longVowel
	case r >= 'ァ' && r <= 'ヺ', r >= 'ｦ' && r <= 'ﾝ':
		return katakana
	}
	return otherScript
}
