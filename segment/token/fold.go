package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainLetters are the Latin letters whose accent Unicode does not take apart, and the small capitals.
var plainLetters = map[rune]string{
	'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th",
	'ᴀ': "a", 'ʙ': "b", 'ᴄ': "c", 'ᴅ': "d", 'ᴇ': "e", 'ꜰ': "f", 'ɢ': "g", 'ʜ': "h", 'ɪ': "i", 'ᴊ': "j", 'ᴋ': "k", 'ʟ': "l", 'ᴍ': "m",
	'ɴ': "n", 'ᴏ': "o", 'ᴘ': "p", 'ꞯ': "q", 'ʀ': "r", 'ꜱ': "s", 'ᴛ': "t", 'ᴜ': "u", 'ᴠ': "v", 'ᴡ': "w", 'ʏ': "y", 'ᴢ': "z",
}

// Fold returns s in lower case, with straight apostrophes, ordinary letters for wide or decorated
// ones, and no accents on Latin letters. In other scripts marks are parts of letters, and stay.
func Fold(s string) string {
	if isPlain(s) {
		return strings.ToLower(s)
	}
	var folded strings.Builder
	latin := true
	for _, r := range norm.NFKD.String(strings.Map(straighten, s)) {
		r = unicode.ToLower(r)
		if !isAttached(r) {
			latin = r < utf8.RuneSelf || unicode.Is(unicode.Latin, r)
		} else if latin || r == softHyphen || unicode.Is(unicode.Variation_Selector, r) {
			continue
		}
		if plain, ok := plainLetters[r]; ok {
			folded.WriteString(plain)
		} else {
			folded.WriteRune(r)
		}
	}
	return norm.NFC.String(folded.String())
}

func isPlain(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf || s[i] == '`' {
			return false
		}
	}
	return true
}

func straighten(r rune) rune {
	switch {
	case isApostrophe(r):
		return '\''
	case r == 'ς': // a capital sigma has only one lower case
		return 'σ'
	}
	return r
}

// Key returns the form under which a token is looked up: folded, without the sign of a hashtag or
// the last full stop of "U.S.".
func Key(spelling string, kind Kind) string {
	switch kind {
	case Hashtag:
		_, size := runeAt(spelling, 0)
		spelling = spelling[size:]
	case Word:
		spelling = strings.TrimSuffix(spelling, ".")
	}
	return Fold(spelling)
}

// Keys returns the keys of a name's words, leaving out its punctuation.
func Keys(name string) []string {
	var keys []string
	for _, t := range Append(nil, name) {
		if t.Kind.InPhrase() || t.Kind == Hashtag {
			keys = append(keys, Key(t.In(name), t.Kind))
		}
	}
	return keys
}

// Shorten cuts every run of one letter to at most longest letters.
func Shorten(key string, longest int) string {
	var short []byte // of the key up to done
	var last rune
	run, done := 0, 0
	for at, r := range key {
		if r != last {
			last, run = r, 0
		}
		if run++; run > longest && unicode.IsLetter(r) {
			short, done = append(short, key[done:at]...), at+utf8.RuneLen(r)
		}
	}
	if done == 0 {
		return key
	}
	return string(append(short, key[done:]...))
}
