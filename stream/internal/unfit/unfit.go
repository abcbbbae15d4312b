// Package unfit tells which names and phrases should not be put on a screen.
//
// It has lists of terms, and no list of exceptions. A term counts only as a whole word, and a word
// with an innocent sense is excused by its language, or by the name or phrase that it is part of.
// That is judged by the shipped lexicon, so the answers do not change with a user's.
package unfit

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner"
	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
)

// A Grade says how far a key may be shown. A greater one is worse.
type Grade int

// The grades.
const (
	Fit       Grade = iota
	Swearing        // tells no story, but may be shown in a name
	Sensitive       // a slur, an obscenity or a sexual term: never shown
)

// Phrase grades the key of a phrase or a hashtag. lang is the code of the language that most of its posts are in, or "".
func Phrase(key, lang string) Grade { return reading{lang: lang}.grade(key) }

// Name grades an entity's key as Phrase does. linked says that the knowledge base has an article on it.
func Name(key, lang string, linked bool) Grade {
	return reading{lang: lang, isName: true, linked: linked}.grade(key)
}

// Post reports whether a post is abuse or pornography, to judge by the keys of its words and hashtags.
// An expletive is no sign of that, and nor is one word with an innocent sense.
func Post(words, hashtags []string, lang string) bool {
	r, plain := reading{lang: lang}, make([]string, 0, 8*usualWords)
	for _, word := range words {
		if plain = appendWords(plain, word); word != "" && word[0] >= utf8.RuneSelf && r.gradeInside(word) == Sensitive {
			return true
		}
	}
	found := r.countTerms(plain)
	return found[certain] > 0 || found[doubtful] > 1 || slices.ContainsFunc(hashtags, func(tag string) bool { return r.grade(tag) == Sensitive })
}

var (
	shipped = sync.OnceValue(func() *lexicon.Lexicon {
		lex, _ := ner.ShippedLexicon() // a nil one knows nothing, and so excuses nothing
		return lex
	})
	splitter = sync.OnceValue(func() *hashtag.Splitter { return hashtag.NewSplitter(shipped()) })
)

// A reading is what is known of a key beside its spelling.
type reading struct {
	lang           string
	isName, linked bool
	isFullName     bool // so its words are no hashtags, and a surname may hold a word with two senses
}

const (
	usualWords  = 8
	longestTerm = 4 // words
	// A word is taken to hold a term of so many letters wherever its parts may begin.
	tellingLetters = 7
)

func (r reading) grade(key string) Grade {
	words := appendWords(make([]string, 0, usualWords), key)
	worst := r.gradeWords(words)
	r.isFullName = r.isName && len(words) > 1
	for _, word := range words {
		worst = max(worst, r.gradeInside(word))
	}
	return worst
}

func (r reading) gradeWords(words []string) Grade {
	switch found := r.countTerms(words); {
	case found[certain]+found[expletive]+found[doubtful] > 0:
		return Sensitive
	case found[swearing] > 0:
		return Swearing
	}
	return Fit
}

// countTerms counts the terms of each kind that the words around them do not excuse.
func (r reading) countTerms(words []string) (found [certain + 1]int) {
	index := terms()
	for start, word := range words {
		if !index.firstWords.mayHold(word) {
			continue
		}
		longest := 1
		if index.openers[word] {
			longest = longestTerm
		}
		for end := start + 1; end <= min(start+longest, len(words)); end++ {
			if kind := r.kindOf(strings.Join(words[start:end], " ")); kind >= expletive || kind != harmless && !r.excuses(words, start, end) {
				found[kind]++
			}
		}
	}
	return found
}

// kindOf returns the worst that a whole word or phrase is listed as.
func (r reading) kindOf(word string) (worst kind) {
	for _, t := range terms().bySkeleton[string(appendSkeleton(make([]byte, 0, 32), word))] {
		if t.holdsIn(r.lang) && (word == t.spelling || stretches(word, t.spelling) && (len(word) > len(t.spelling)+1 || !inWikipedia(word))) {
			if t.kind == harmless {
				return harmless
			}
			worst = max(worst, t.kind)
		}
	}
	return worst
}

// gradeInside looks for terms in a word that is several written together: a hashtag, or Japanese.
func (r reading) gradeInside(word string) Grade {
	index, worthSplitting := terms(), false
	for at := 0; at+startBytes <= len(word); at++ {
		if !index.starts.mayHold(word[at : at+startBytes]) {
			continue
		}
		for _, t := range index.byStart[word[at:at+startBytes]] {
			if !t.holdsIn(r.lang) || word == t.spelling || !strings.HasPrefix(word[at:], t.spelling) {
				continue
			}
			switch {
			case t.lang != "ja":
				if t.kind >= expletive && len(t.spelling) >= tellingLetters && !inWikipedia(word) {
					return Sensitive
				}
				worthSplitting = worthSplitting || !r.isFullName || t.kind >= expletive
			case t.kind == certain:
				return Sensitive
			case !r.linked && changesScript(word, at) && changesScript(word, at+len(t.spelling)):
				if t.kind == swearing {
					return Swearing
				}
				return Sensitive
			}
		}
	}
	if !worthSplitting || inWikipedia(word) {
		return Fit
	}
	parts := splitter().Split(word)
	for _, part := range parts {
		if shipped().Word(lexicon.HashWord(part)).PostFrequency == 0 && r.kindOf(part) == harmless {
			return Fit // no run of words, but a name that we do not know
		}
	}
	return r.gradeWords(parts)
}

// excuses reports whether the words around a term with two senses show that it has the innocent one.
func (r reading) excuses(words []string, from, to int) bool {
	if len(words) == to-from {
		return false
	}
	for start := max(0, to-lexicon.MaxWords); start <= from; start++ {
		for end := to; end <= min(start+lexicon.MaxWords, len(words)); end++ {
			if e := shipped().Find(words[start:end]); end-start > to-from && (e.Lists != 0 || e.Keyphraseness.Or(0) > 0) {
				return true
			}
		}
	}
	return r.linked || r.isName && isPersonalName(words, from)
}

// isPersonalName reports whether a word is a usual first or last name, among others that are no plain words.
func isPersonalName(words []string, at int) bool {
	for i, word := range words {
		e := shipped().Word(lexicon.HashWord(word))
		if i == at && e.Lists&(lexicon.FirstName|lexicon.LastName) == 0 || e.Capitalised.Or(1) < 0.5 {
			return false
		}
	}
	return true
}

func inWikipedia(word string) bool {
	e := shipped().Word(lexicon.HashWord(word))
	return e.Frequency > 0 || e.Lists != 0
}

// changesScript reports whether a Japanese word may end at a byte.
func changesScript(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	for _, script := range []*unicode.RangeTable{unicode.Katakana, unicode.Hiragana, unicode.Han} {
		if (unicode.Is(script, before) || before == 'ー') && (unicode.Is(script, after) || after == 'ー') {
			return false
		}
	}
	return true
}
