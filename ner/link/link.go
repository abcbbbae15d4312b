// Package link is the knowledge base: things that have a Wikipedia article, and the names that they
// go by. It says what a name may stand for. Which of those a window means is decided in package ner.
package link

import (
	"strconv"
	"strings"

	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Thing is the subject of one article.
type Thing struct {
	Title       string // with spaces
	Description string // a few words, or empty
	QID         uint32 // the number of its Wikidata item, or 0
	Kind        Kind
}

// Wikidata returns the QID as it is written, or "".
func (t Thing) Wikidata() string {
	if t.QID == 0 {
		return ""
	}
	return "Q" + strconv.FormatUint(uint64(t.QID), 10)
}

// Split parts a title from the words that tell it from its namesakes, as in "Mercury (planet)" and
// "Paris, Texas".
func (t Thing) Split() (name, qualifier string) {
	if at := strings.LastIndex(t.Title, " ("); at > 0 && strings.HasSuffix(t.Title, ")") {
		return t.Title[:at], t.Title[at+2 : len(t.Title)-1]
	}
	if t.Kind == Place {
		name, qualifier, _ = strings.Cut(t.Title, ", ")
		return name, qualifier
	}
	return t.Title, ""
}

// IsClub reports whether it is a team, and not one of those that a country has for every sport.
func (t Thing) IsClub() bool { return t.Kind == Team && !strings.Contains(t.Title, " national ") }

// A ThingID is a thing's place in one Base. The more popular thing has the lower.
type ThingID uint32

// A Sense is one of the things that a name may stand for.
type Sense struct {
	Thing   ThingID
	Prior   float32 // its share of the name's uses. It does not say that the words are a name at all
	Links   uint8   // log2 of one more than the links by this name, in SampleArticles articles; at most 7
	Sources Sources
	Case    Case
	Native  bool // the name has it only in the language that was asked for
}

// SampleArticles is the size of the Wikipedia to which counts of links are scaled.
const SampleArticles = 30_000

// Sources is a set of reasons to think that a thing goes by a name.
type Sources uint8

// The sources. A Builder works out the last four from the title.
const (
	Anchor     Sources = 1 << iota // the text of a link, however rare
	Redirect                       // a title that leads to the article
	Curated                        // a name in Wikidata, or in a list that people keep
	Guessed                        // made by rule, as a surname is
	Title                          // the title itself
	BareTitle                      // the title without its qualifier
	TitleWords                     // some of the title's words
	Initials                       // the first letters of the title's words
)

var sourceNames = [...]string{"anchor", "redirect", "curated", "guessed", "title", "bare title", "title words", "initials"}

func (s Sources) String() string {
	var names []string
	for bit, name := range sourceNames {
		if s>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// A Case says how a name is mostly written when it has a sense.
type Case uint8

// The cases. Lower suggests a common noun.
const (
	AnyCase Case = iota
	Upper
	Lower
)

// Hash returns what a name is looked up by. Case, accents, spacing and most punctuation do not change it.
func Hash(name string) lexicon.Hash { return namekey.Hash(token.Keys(name)...) }

// Shorten cuts a description to a few words, where a clause ends.
func Shorten(description string) string {
	const longest = 100 // bytes
	if description = strings.Join(strings.Fields(description), " "); len(description) <= longest {
		return description
	}
	end := strings.LastIndexAny(description[:longest], ",;(")
	if end < longest/4 {
		end = max(0, strings.LastIndexByte(description[:longest], ' '))
	}
	return strings.TrimSpace(description[:end])
}
