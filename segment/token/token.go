// Package token splits posts into tokens, in one pass and in any script, and folds their spelling.
package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind says what a token is.
type Kind uint8

// The kinds up to Possessive can be part of a phrase.
const (
	Word        Kind = iota // also a lone "&"
	Number                  // digits with inner separators: 1,000 or 2-1 or 10:30
	Contraction             // won't, I'm
	Possessive              // 's, apart from its word
	Hashtag
	Cashtag
	Handle
	Link  // also an email address
	Emoji // also a custom one, such as :blobcat:
	Emoticon
	Punct
)

// InPhrase reports whether tokens of this kind can join their neighbours in a phrase.
func (k Kind) InPhrase() bool { return k <= Possessive }

// A Gap is what lies between a token and the one before it.
type Gap uint8

// A hyphen inside a compound and the full stop of "St." are gaps, not tokens, so that "Spider-Man"
// and "Spider Man" are one phrase and "anti-Trump" still holds a name.
const (
	Space Gap = iota
	Touching
	Hyphen
	Stop
	NewLine // also before the first token
)

// A Token is a piece of a text, in bytes, end exclusive.
type Token struct {
	Start, End int32
	Kind       Kind
	Gap        Gap
}

// In returns the token's spelling.
func (t Token) In(text string) string { return text[t.Start:t.End] }

// Append appends the tokens of text, which must be shorter than 2 GiB. It takes linear time.
func Append(tokens []Token, text string) []Token {
	gap := NewLine
	for at := 0; at < len(text); {
		if end := skipASCII(text, at, letter); end > at && end < len(text) && text[end] == ' ' && !startsWithSign(text[end+1:]) { // most tokens
			tokens = append(tokens, Token{int32(at), int32(end), Word, gap})
			gap, at = Space, end+1
			continue
		}
		r, size := runeAt(text, at)
		if isBlank(r) {
			if isLineBreak(r) {
				gap = NewLine
			} else if gap == Touching {
				gap = Space
			}
			at += size
			continue
		}
		kind, end := scan(text, at, r, size)
		if glued := gluedLink(text, at, end); glued < end && kind != Link {
			kind, end = scan(text[:glued], at, r, size)
		}
		tokens = append(tokens, Token{int32(at), int32(end), kind, gap})
		gap = Touching
		if kind <= Contraction && end < len(text) {
			if next, _ := runeAt(text, end+1); text[end] == '-' && isAlnum(next) {
				gap, end = Hyphen, end+1
			} else if text[end] == '.' && next != '.' && isAbbreviation(text[at:end]) {
				gap, end = Stop, end+1
			} else if strings.HasPrefix(text[end:], " . ") && isAbbreviation(text[at:end]) { // as corpora space it
				gap, end = Stop, end+2
			}
		}
		at = end
	}
	return tokens
}

// startsWithSign reports whether some text may go on with an abbreviation or a link that was spaced out.
func startsWithSign(text string) bool { return text != "" && (text[0] == '.' || text[0] == ':') }

// scan reads the token that starts with the rune r.
func scan(text string, at int, r rune, size int) (Kind, int) {
	next := at + size
	if r == ':' {
		if end := shortcodeEnd(text, at); end > at {
			return Emoji, end
		}
	}
	if end := emoticonEnd(text, at); end > at {
		return Emoticon, end
	}
	switch {
	case isAlnum(r):
		if end := linkEnd(text, at); end > at {
			return Link, end
		}
		return scanWord(text, at)
	case r == '#' || r == '＃':
		if end := tagEnd(text, next); strings.ContainsFunc(text[next:end], unicode.IsLetter) {
			return Hashtag, end
		}
	case r == '@' || r == '＠':
		if end := handleEnd(text, next); end > next {
			return Handle, end
		}
	case r == '$':
		if end := skip(text, next, isASCIILetter); end > next && end-next <= 6 && endsWord(text, end) {
			return Cashtag, end
		}
	case r == '&':
		return Word, next
	case isApostrophe(r):
		if isPossessive(text, next) {
			return Possessive, next + 1
		}
	case isEmoji(r):
		return Emoji, emojiEnd(text, next, r)
	}
	if strings.ContainsRune(".!?…", r) {
		return Punct, skip(text, next, func(r rune) bool { return strings.ContainsRune(".!?…", r) })
	}
	if r == '#' || r == '@' || r == '$' { // the last of a run may start a tag
		return Punct, next
	}
	return Punct, skip(text, next, func(other rune) bool { return other == r })
}

func runeAt(text string, at int) (rune, int) {
	if at >= len(text) {
		return 0, 0
	}
	if c := text[at]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	return utf8.DecodeRuneInString(text[at:])
}

// skipASCII is skip for the bytes of a class.
func skipASCII(text string, at int, wanted class) int {
	for at < len(text) && classes[text[at]]&wanted != 0 {
		at++
	}
	return at
}

// skip returns the end of the run of runes that match.
func skip(text string, at int, match func(rune) bool) int {
	for at < len(text) {
		r, size := runeAt(text, at)
		if !match(r) {
			break
		}
		at += size
	}
	return at
}
