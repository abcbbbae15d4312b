package token

import (
	"strings"
)

// tagEnd returns the end of a hashtag's body.
func tagEnd(text string, at int) int {
	return skip(text, skipASCII(text, at, inHandle), func(r rune) bool { return isAlnum(r) || isAttached(r) || r == '_' })
}

// handleEnd returns the end of a handle's body, with the domain that Mastodon and Bluesky add.
func handleEnd(text string, start int) int {
	end := skipASCII(text, start, inHandle)
	if end == start {
		return start
	}
	if strings.HasPrefix(text[end:], "@") {
		return max(end, domainEnd(text, end+1, false))
	}
	return max(end, domainEnd(text, start, true))
}

// labelEnd returns the end of one part of a host name. Without a bound, "a_a_a_…" would be read
// once for each of its words.
func labelEnd(text string, at int) int {
	const longestLabel = 64
	return skipASCII(text[:min(len(text), at+longestLabel)], at, inHandle)
}

// linkEnd reads a link with or without a scheme, or an email address.
func linkEnd(text string, start int) int {
	head := labelEnd(text, start)
	if head == len(text) || head == start {
		return start
	}
	switch word := text[start:head]; text[head] {
	case ':':
		if isOneOf(word, "http", "https") {
			return pathEnd(text, head+1)
		}
	case '@':
		if end := domainEnd(text, head+1, true); end > 0 {
			return end
		}
	case '.':
		if isOneOf(word, "www") && !endsWord(text, head+1) {
			return pathEnd(text, head)
		}
		if end := domainEnd(text, start, true); end > 0 && strings.HasPrefix(text[end:], "/") {
			return pathEnd(text, end)
		} else if end > 0 {
			return end
		}
	}
	return start
}

// domainEnd returns the end of a host name, or 0. People leave out the space after a full stop, so
// where the name could be two words, strict asks for a well-known ending or a path.
func domainEnd(text string, at int, strict bool) int {
	const maxLabels = 5
	found := 0
	end := labelEnd(text, at)
	for range maxLabels {
		if end == at || !strings.HasPrefix(text[end:], ".") {
			break
		}
		at = end + 1
		end = labelEnd(text, at)
		label := text[at:end]
		if len(label) < 2 || !isASCIILetter(rune(label[0])) {
			continue
		}
		hasPath := len(label) <= 3 && label[0] >= 'a' && strings.HasPrefix(text[end:], "/")
		if !strict || hasPath || isOneOf(label, "com", "org", "net", "edu", "gov", "io", "uk", "ly", "social") {
			found = end
		}
	}
	return found
}

// pathEnd returns the end of a link, less the punctuation of the sentence around it.
func pathEnd(text string, at int) int {
	end := skipASCII(text, at, inPath)
	return at + len(strings.TrimRight(text[at:end], ".,;:!?)]}'"))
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
