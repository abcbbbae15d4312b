package token

import (
	"strings"
	"unicode/utf8"
)

// tagEnd returns the end of a hashtag's body.
func tagEnd(text string, at int) int {
	return skip(text, skipASCII(text, at, inHandle), func(r rune) bool { return isAlnum(r) || isAttached(r) || r == '_' })
}

// shortcodeEnd reads a custom emoji, such as :blobcat:. As on Mastodon, no word may touch it.
func shortcodeEnd(text string, start int) int {
	if before, _ := utf8.DecodeLastRuneInString(text[:start]); isAlnum(before) && !isUnspaced(before) {
		return start
	}
	end := labelEnd(text, start+1)
	after, _ := runeAt(text, end+1)
	if end-start <= 2 || !strings.HasPrefix(text[end:], ":") || isAlnum(after) && !isUnspaced(after) || after == '/' ||
		!strings.ContainsFunc(text[start:end], isASCIILetter) {
		return start
	}
	return end + 1
}

// emojiEnd returns the end of the picture that starts with first: a flag, or a joined sequence.
func emojiEnd(text string, at int, first rune) int {
	if r, size := runeAt(text, at); isFlagLetter(first) && isFlagLetter(r) {
		return at + size
	}
	joined := false
	return skip(text, at, func(r rune) bool {
		part := isAttached(r) || isSkinTone(r) || isFlagTag(r) || joined && isEmoji(r)
		joined = r == zeroWidthJoiner
		return part
	})
}

// emoticonEnd reads a face or a heart. One that ends in a letter must not run into a word: the
// colon of "stop:Port" is a colon.
func emoticonEnd(text string, start int) int {
	const maxMouths = 32
	rest := text[start:]
	switch rest[0] {
	case '<':
		if end := skip(text, start+1, func(r rune) bool { return r == '3' }); end > start+1 && endsWord(text, end) {
			return end
		}
	case '^', '-', '>':
		if strings.HasPrefix(rest, "^^") {
			return start + 2
		}
		if len(rest) >= 3 && rest[1] == '_' && strings.ContainsRune("^-<", rune(rest[2])) {
			return start + 3
		}
	case ':', ';', '=':
		at := start + 1
		if at < len(text) && (text[at] == '-' || text[at] == '\'') {
			at++
		}
		mouth, _ := runeAt(text, at)
		if !strings.ContainsRune(`)(][DPpOo/\|*`, mouth) {
			break
		}
		for end := at + 1; end <= at+maxMouths; end++ {
			if next, _ := runeAt(text, end); next != mouth {
				if mouth == ')' || !isAlnum(next) {
					return end
				}
				break
			}
		}
	}
	return start
}
