package token

import (
	"slices"
	"strings"
)

// scanWord reads a word, a number or a contraction.
func scanWord(text string, start int) (Kind, int) {
	if end := numberEnd(text, start); end > start && endsWord(text, end) {
		return Number, end
	}
	if end := initialsEnd(text, start); end > start {
		return Word, end
	}
	kind, end := Word, lettersEnd(text, start)
	for {
		r, size := runeAt(text, end)
		after := end + size
		if r == '+' || r == '#' {
			return kind, signsEnd(text, start, end)
		}
		if (r != '&' && !isApostrophe(r)) || endsWord(text, after) {
			return kind, end
		}
		next := lettersEnd(text, after)
		switch {
		case r == '&' && (end-start > 2 && next-after > 2): // "AT&T" is a word, "Tom&Jerry" is three
			return kind, end
		case r != '&' && isPossessive(text, after):
			return kind, end
		case r != '&' && isOneOf(text[after:next], "t", "m", "d", "ll", "re", "ve", "all"):
			kind = Contraction
		}
		end = next
	}
}

// signsEnd takes into a letter the signs that make "C++" and "C#" other names than "C".
func signsEnd(text string, start, end int) int {
	switch {
	case end-start != 1:
	case strings.HasPrefix(text[end:], "++"):
		return end + 2
	case text[end] == '#' && endsWord(text, end+1):
		return end + 1
	}
	return end
}

// lettersEnd returns the end of a run of letters and digits, with their marks.
func lettersEnd(text string, at int) int {
	first, _ := runeAt(text, at)
	unspaced := isUnspaced(first)
	if !unspaced {
		at = skipASCII(text, at, letter)
	}
	for at < len(text) {
		r, size := runeAt(text, at)
		if !isAttached(r) && (!isAlnum(r) || isUnspaced(r) != unspaced) {
			break
		}
		at += size
	}
	return at
}

// numberEnd reads a few groups of digits. The bound keeps a failed attempt from being long.
func numberEnd(text string, start int) int {
	const maxGroups = 8
	end := skip(text, start, isDigit)
	for range maxGroups {
		if end == start || end+1 >= len(text) || !strings.ContainsRune(".,:/-", rune(text[end])) || !isDigit(rune(text[end+1])) {
			break
		}
		end = skip(text, end+1, isDigit)
	}
	return end
}

// initialsEnd reads two or more single letters with full stops: "U.S." or "a.m".
func initialsEnd(text string, start int) int {
	end, letters := start, 0
	for end < len(text) && isASCIILetter(rune(text[end])) && endsWord(text, end+1) {
		letters++
		end++
		if end == len(text) || text[end] != '.' || strings.HasPrefix(text[end:], "..") {
			break
		}
		end++
	}
	if letters < 2 {
		return start
	}
	return end
}

// isPossessive reports whether a lone s stands at the offset, which follows an apostrophe.
func isPossessive(text string, at int) bool {
	return at < len(text) && text[at]|0x20 == 's' && endsWord(text, at+1)
}

// isAbbreviation reports whether a full stop after word seldom ends a sentence.
func isAbbreviation(word string) bool {
	if len(word) == 1 {
		return 'A' <= word[0] && word[0] <= 'Z' && word != "I"
	}
	return len(word) <= 4 && isOneOf(word, "st", "mt", "ft", "mr", "mrs", "ms", "dr", "prof", "sen", "gov", "rep", "gen", "vs")
}

func isOneOf(word string, options ...string) bool {
	return slices.ContainsFunc(options, func(option string) bool {
		return len(option) == len(word) && strings.EqualFold(word, option)
	})
}
