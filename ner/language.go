package ner

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// A Language is one that a shipped tagger knows, or Foreign.
type Language uint8

// The languages.
const (
	English Language = iota
	Hindi
	Tamil
	Malayalam
	RomanHindi // Hindi in Latin letters, usually mixed with English
	Foreign
)

// String returns the language's BCP 47 tag.
func (l Language) String() string { return [...]string{"en", "hi", "ta", "ml", "hi-Latn", "und"}[l] }

// noLanguage holds the labels that say nothing of a post's words: ISO's, and Twitter's for posts
// of only links, handles or hashtags.
var noLanguage = []string{"", "und", "zxx", "mul", "art", "qam", "qct", "qht", "qme", "qst", "unknown"}

// otherDevanagari holds the labels of languages that share Hindi's script.
var otherDevanagari = []string{"mr", "mar", "marathi", "ne", "nep", "nepali", "sa", "san", "sanskrit", "kok", "mai", "new", "brx", "doi"}

// Odds that a post is English, in quarters of a bit, as the lexicon gives them for its words.
const (
	unknownWordOdds = -8
	otherScriptOdds = -24
	foreignOdds     = -26
)

// LanguageOf returns the language of a post. The words can overrule a label, since Bluesky and
// Mastodon label a post with its author's setting, and Twitter often mistakes romanised Hindi.
func LanguageOf(post *feature.Post, label string) Language {
	label = strings.ToLower(label)
	if end := strings.IndexAny(label, "-_"); end >= 0 {
		label = label[:end]
	}
	c := countWords(post)
	saysEnglish := label == "en" || label == "eng" || label == "english" || slices.Contains(noLanguage, label)
	saysHindi := label == "hi" || label == "hin" || label == "hindi"
	switch script := c.indianScript(); {
	case script == Hindi && slices.Contains(otherDevanagari, label):
		return Foreign
	case script != Foreign:
		return script
	case saysHindi && 2*c.latin >= c.words, c.romanHindi && isRomanHindi(post, !saysEnglish):
		return RomanHindi // its tagger also knows the English that Hindi speakers write
	case saysEnglish && c.odds > foreignOdds:
		return English
	}
	return Foreign
}

// A census counts what a post's words say of its language.
type census struct {
	words, latin int
	romanHindi   bool // some word is plainly Hindi
	odds         int
	scripts      [Foreign + 1]int
}

func countWords(post *feature.Post) (c census) {
	for _, w := range post.Words {
		if w.Kind != token.Word && w.Kind != token.Contraction {
			c.romanHindi = c.romanHindi || w.Kind == token.Hashtag && isPlainlyHindi(w)
			continue
		}
		c.words++
		if w.Initial >= utf8.RuneSelf && !unicode.Is(unicode.Latin, w.Initial) {
			c.odds += otherScriptOdds
			c.scripts[scriptOf(w.Initial)]++
			continue
		}
		c.latin++
		c.romanHindi = c.romanHindi || isPlainlyHindi(w)
		if w.English != 0 {
			c.odds += int(w.English)
		} else if w.Case == feature.Lower && w.Frequency == 0 && w.Lists == 0 {
			c.odds += unknownWordOdds
		}
	}
	return c
}

func scriptOf(r rune) Language {
	switch {
	case unicode.Is(unicode.Devanagari, r):
		return Hindi
	case unicode.Is(unicode.Tamil, r):
		return Tamil
	case unicode.Is(unicode.Malayalam, r):
		return Malayalam
	}
	return Foreign
}

// indianScript returns the language whose script has a third of the words, or Foreign.
func (c *census) indianScript() Language {
	best := Hindi
	for _, l := range [...]Language{Tamil, Malayalam} {
		if c.scripts[l] > c.scripts[best] {
			best = l
		}
	}
	if c.scripts[best] == 0 || 3*c.scripts[best] < c.words {
		return Foreign
	}
	return best
}
