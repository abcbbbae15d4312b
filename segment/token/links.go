package token

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
)

// Without these bounds, "a.a.a…" would be read once for each of its words.
const (
	longestLabel = 64
	maxLabels    = 6
)

// labelEnd returns the end of one part of a host name, which may have hyphens and accents.
func labelEnd(text string, start int) int {
	text = text[:min(len(text), start+longestLabel)]
	end := skipASCII(text, start, inHandle)
	for end < len(text) {
		r, size := runeAt(text, end)
		if r == '-' && end > start {
			r, size = runeAt(text, end+1)
			size++
		}
		if !isAlnum(r) || isUnspaced(r) {
			break
		}
		end = skipASCII(text, end+size, inHandle)
	}
	return end
}

// dotEnd returns the end of a host name's dot, which people bracket to keep a link from working.
func dotEnd(text string, at int) int {
	if strings.HasPrefix(text[at:], ".") {
		return at + 1
	} else if strings.HasPrefix(text[at:], "[.]") {
		return at + len("[.]")
	}
	return at
}

// linkEnd reads a link with or without a scheme, or an email address.
func linkEnd(text string, start int) int {
	head := labelEnd(text, start)
	word := text[start:head]
	if isOneOf(word, "http", "https", "www") {
		if end := prefixedLinkEnd(text, start, head); end > head || !isOneOf(word, "www") { // alone, it is Japanese for laughter
			return end
		}
		return start
	}
	switch {
	case head == len(text) || !strings.ContainsRune(".:@[", rune(text[head])) || gluedLink(text, start, head) < head:
		return start
	case strings.HasPrefix(text[head:], "://"):
		return pathEnd(text, head+1)
	}
	end, last := hostEnd(text, start, isEnding)
	if strings.HasPrefix(text[last:], "@") {
		if domain, _ := hostEnd(text, last+1, isEnding); domain > 0 {
			return domain
		}
	}
	if end == 0 {
		return start
	}
	if r, _ := runeAt(text, end+1); end < len(text) && (text[end] == '/' || text[end] == ':' && isDigit(r) || hasQuery(text[end:])) {
		return pathEnd(text, end)
	}
	return end
}

// prefixedLinkEnd reads on from "http", "https" or "www". Scrapers and editors put spaces among the signs after them.
func prefixedLinkEnd(text string, start, head int) int {
	const mostSigns = len(" : / / ")
	signs := skip(text[:min(len(text), head+mostSigns)], head, func(r rune) bool { return strings.ContainsRune(":/. \n", r) })
	end := head + len(strings.TrimRight(text[head:signs], ". \n"))
	label := labelEnd(text, signs)
	switch gap := text[head:signs]; {
	case gap == "" || strings.Contains(gap, "..") || label == signs:
		return end
	case isOneOf(text[signs:label], "www") && text[start]|0x20 == 'h':
		return prefixedLinkEnd(text, signs, label)
	case !strings.ContainsAny(gap[len(gap)-1:], " \n"), strings.TrimSpace(gap) != "" && dotEnd(text, label) > label && !endsWord(text, label+1):
		return pathEnd(text, signs)
	}
	return end
}

// gluedLink returns where a link starts whose first word ends a token, as in "Lisbonhttps://", or else the token's end.
func gluedLink(text string, start, end int) int {
	if end == len(text) || text[end] != ':' && text[end] != '.' {
		return end
	}
	for _, link := range [...][2]string{{"https", ":/"}, {"http", ":/"}, {"pic", ".twitter.com"}, {"pic", ".x.com"}} {
		if at := end - len(link[0]); at > start && text[at:end] == link[0] && strings.HasPrefix(text[end:], link[1]) {
			return at
		}
	}
	return end
}

// hostEnd returns the end of the longest host name with a good ending, or 0; and the end of all the labels.
func hostEnd(text string, start int, ends func(label, after string, dots int) bool) (found, last int) {
	last = labelEnd(text, start)
	for dots := 1; dots < maxLabels && last > start; dots++ {
		at := dotEnd(text, last)
		end := labelEnd(text, at)
		if at == last || end == at || gluedLink(text, at-1, end) < end {
			break
		}
		last = end
		label, _, _ := strings.Cut(text[at:end], "-") // as in "example.com-style"
		if end = at + len(label); len(label) >= 2 && isASCIILetter(rune(label[0])) && ends(label, text[end:], dots) {
			found = end
		}
	}
	return found, last
}

// isEnding reports whether a label ends a host name. People also leave out the space after a full stop,
// and "Madrid" and "it" are top-level domains too, so the label must not look like the start of a sentence.
func isEnding(label, after string, dots int) bool {
	if isOneOf(label, "com", "org", "net", "edu", "gov", "io", "uk", "ly", "social", "xyz", "info", "biz", "example") {
		return true
	}
	hasPath := strings.HasPrefix(after, "/")
	if label[0] < 'a' && (!hasPath || label != strings.ToUpper(label)) {
		return false
	}
	if _, listed := publicsuffix.PublicSuffix("a." + strings.ToLower(label)); !listed {
		return hasPath && len(label) <= 3 && label[0] >= 'a'
	}
	goesOn := strings.HasPrefix(after, " ") && !endsWord(after, 1) || strings.HasPrefix(after, "'") || strings.HasPrefix(after, "’")
	return !goesOn || !opensSentences[label] || dots > 1 && len(label) == 2
}

// opensSentences holds the top-level domains that are likelier to be a sentence's first word.
var opensSentences = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq("am as at be by do id im in is it me my no pm so st to us la se si tu " +
		"best buy call free got here hot how like lol love new next now one open play read save talk today top watch win wow wtf you") {
		words[word] = true
	}
	return words
}()

// handleEnd returns the end of a handle's body, with the domain that Mastodon and Bluesky add.
func handleEnd(text string, start int) int {
	end := skipASCII(text, start, inHandle)
	if end == start {
		return start
	}
	host, last := hostEnd(text, start, func(label, after string, dots int) bool {
		return label[0] >= 'a' || dots > 1 || isEnding(label, after, dots)
	})
	if strings.HasPrefix(text[last:], "@") {
		if server, _ := hostEnd(text, last+1, func(string, string, int) bool { return true }); server > 0 {
			return server
		}
	}
	return max(end, host)
}

// hasQuery reports whether "?a=" starts some text.
func hasQuery(text string) bool {
	return strings.HasPrefix(text, "?") && strings.HasPrefix(text[max(1, labelEnd(text, 1)):], "=")
}

// pathEnd returns the end of a link, less the punctuation of the sentence around it. The link goes on
// after a space or a line break if what follows can only be more of a path.
func pathEnd(text string, at int) int {
	end := pieceEnd(text, at)
	for end+1 < len(text) && (text[end] == ' ' || text[end] == '\n') && !strings.ContainsRune(",;!)", rune(text[end-1])) {
		next := pieceEnd(text, end+1)
		if !continuesPath(text[at:end], text[end+1:next], text[next:]) {
			break
		}
		end = next
	}
	return at + len(strings.TrimRight(text[at:end], ".,;:!?)]}'"))
}

// pieceEnd takes in letters of any script, unless it is one that runs on from a link with no space.
func pieceEnd(text string, at int) int {
	for end := skipASCII(text, at, inPath); ; end = skipASCII(text, end, inPath) {
		r, _ := runeAt(text, end)
		if r < utf8.RuneSelf || !isAlnum(r) || isUnspaced(r) && (end == 0 || isAlnum(rune(text[end-1]))) {
			return end
		}
		end = skip(text, end, func(r rune) bool { return r >= utf8.RuneSelf && (isAlnum(r) || isAttached(r)) })
	}
}

func startsLink(text string) bool {
	host, last := hostEnd(text, 0, isEnding)
	return host > 0 || strings.HasPrefix(text[last:], ":/")
}

func continuesPath(link, piece, after string) bool {
	piece = strings.TrimRight(piece, ".,;:!?)]}'")
	if r, _ := runeAt(piece, 0); len(piece) < 2 || !isAlnum(r) && r != '/' && r != '-' || startsLink(piece) {
		return false
	}
	slashes, joins := strings.Count(piece, "/"), strings.Count(piece, "-")+strings.Count(piece, "_")
	return slashes > 0 && joins > 0 || joins >= 3 || piece[0] == '/' || strings.Contains(piece, "=") || strings.Contains(piece, ".htm") ||
		strings.HasSuffix(link, "/") && joins >= 2 || strings.HasSuffix(link, "-") && joins+slashes > 0 ||
		strings.HasPrefix(after, "\u00a0…") // as Twitter's pages ended a link that they had shortened
}
