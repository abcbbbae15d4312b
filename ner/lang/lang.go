// Package lang says what a language is made of. Each language is a folder below this one, and
// package languages lists them.
package lang

import (
	"strings"

	"golang.org/x/text/language"
)

// A Language is all that is particular to one language.
type Language struct {
	// Tag is its BCP 47 tag.
	Tag string
	// Folder is the name of its folder, beside this file.
	Folder string
	// Matches reports whether a post is in this language. It is nil for one in Latin letters, which
	// the Identifier tells from the others.
	Matches func(*Post) bool
	// Cut appends the offsets at which a token is several words. It may be nil.
	Cut func(offsets []int, token string) []int
	// Corpora are the labelled files that its tagger learns from.
	Corpora []Corpus
	// Vocabulary may be empty.
	Vocabulary Vocabulary
	// File is its Model, as training wrote it. English has none, since its tagger is ner's model.
	File []byte
}

// A Corpus is a file of labelled posts.
type Corpus struct {
	Path string // under the data folder
	// Things is set if it labels products, works and events, beside people, places and organisations.
	Things bool
}

// Code returns the language's tag without its script.
func (l *Language) Code() string {
	code, _, _ := strings.Cut(l.Tag, "-")
	return code
}

// Code gives one code for all the labels that a language goes by, whatever their case and region.
// X still writes in for id and iw for he, and platforms differ on tl or fil, and no or nb.
func Code(label string) (code string, known bool) {
	if label == "en" {
		return label, true // most labels
	}
	if end := strings.IndexAny(label, "-_"); end >= 0 {
		label = label[:end]
	}
	tag, err := language.All.Parse(label)
	if err != nil || len(label) > len("eng") {
		return strings.ToLower(label), false
	}
	base, _, _ := tag.Raw()
	return base.String(), true
}
