// Package lang says what a language is made of. Each language is a folder below this one, and
// package languages lists them.
package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// A Language is all that is particular to one language.
type Language struct {
	// Tag is its BCP 47 tag, under which its tagger is shipped.
	Tag string
	// Matches reports whether a post is in this language.
	Matches func(Post) bool
	// Corpora are the CoNLL files that its tagger learns from, under the data folder and without
	// ".conll". English has none here, since its tagger is the model's.
	Corpora []string
	// Vocabulary may be empty.
	Vocabulary Vocabulary
}

// A Post is a text and its label. The words may overrule the label, since Bluesky and Mastodon
// label a post with its author's setting, and Twitter often mistakes romanised Hindi.
type Post struct {
	Words []*feature.Word

	label        string // in lower case, without its region
	words, latin int
}

// NewPost takes a text and its label, which may be empty.
func NewPost(text *feature.Post, label string) Post {
	p := Post{Words: text.Words, label: strings.ToLower(label)}
	if end := strings.IndexAny(p.label, "-_"); end >= 0 {
		p.label = p.label[:end]
	}
	for _, w := range p.Words {
		if IsWord(w) {
			if p.words++; IsLatin(w) {
				p.latin++
			}
		}
	}
	return p
}

// Labelled reports whether the post has one of some labels, which are in lower case.
func (p Post) Labelled(labels ...string) bool { return slices.Contains(labels, p.label) }

// Unlabelled reports whether the label says nothing of the words. ISO has labels for that, and
// Twitter has some for posts of only links, handles or hashtags.
func (p Post) Unlabelled() bool {
	return p.Labelled("", "und", "zxx", "mul", "art", "qam", "qct", "qht", "qme", "qst", "unknown")
}

// MostlyLatin reports whether at least half of the words are in Latin letters.
func (p Post) MostlyLatin() bool { return 2*p.latin >= p.words }

// WrittenIn reports whether a third of the words are in a script other than Latin. A third is
// enough, since such posts mix in English freely.
func (p Post) WrittenIn(script *unicode.RangeTable) bool {
	if p.latin == p.words {
		return false
	}
	count := 0
	for _, w := range p.Words {
		if IsWord(w) && unicode.Is(script, w.Initial) {
			count++
		}
	}
	return 3*count >= p.words
}

// IsWord reports whether a token is of the kind that tells languages apart.
func IsWord(w *feature.Word) bool { return w.Kind == token.Word || w.Kind == token.Contraction }

// IsLatin reports whether a word starts with a Latin letter, or with a digit or sign of ASCII.
func IsLatin(w *feature.Word) bool {
	return w.Initial < utf8.RuneSelf || unicode.Is(unicode.Latin, w.Initial)
}
