package token

import (
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthNonJoiner = '\u200c'
	zeroWidthJoiner    = '\u200d'
	softHyphen         = '\u00ad'
)

// A class is a set of ASCII bytes.
type class uint8

const (
	letter class = 1 << iota
	inHandle
	inPath
)

var classes = func() (of [256]class) {
	for c := '!'; c < utf8.RuneSelf; c++ {
		if isASCIILetter(c) {
			of[c] |= letter
		}
		if isASCIILetter(c) || isDigit(c) || c == '_' {
			of[c] |= inHandle
		}
		if c != '"' && c != '<' && c != '>' {
			of[c] |= inPath
		}
	}
	return of
}()

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isApostrophe(r rune) bool  { return r == '\'' || r == '’' || r == '‘' || r == '`' || r == '´' }

func isAlnum(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(r) || isDigit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// isAttached reports whether r belongs to the letter before it: an accent, a vowel sign or a joiner.
func isAttached(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsMark(r) || r == zeroWidthJoiner || r == zeroWidthNonJoiner || r == softHyphen)
}

// isBlank reports whether r shows nothing when it stands between tokens.
func isBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == 0x7f
	}
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Cc, unicode.Variation_Selector)
}

func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// isUnspaced reports whether r is of a script that runs into a Latin name with no space between.
func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isEmoji(r rune) bool {
	return r >= 0x2190 && (unicode.Is(unicode.So, r) && r != utf8.RuneError || 0x1f000 <= r && r <= 0x1faff)
}

func isFlagLetter(r rune) bool { return 0x1f1e6 <= r && r <= 0x1f1ff }
func isSkinTone(r rune) bool   { return 0x1f3fb <= r && r <= 0x1f3ff }
func isFlagTag(r rune) bool    { return 0xe0020 <= r && r <= 0xe007f }

// endsWord reports whether no letter or digit stands at the offset.
func endsWord(text string, at int) bool {
	r, _ := runeAt(text, at)
	return !isAlnum(r)
}
