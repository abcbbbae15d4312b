package ner

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A name is a phrase that may be an entity, however it is spaced, cased or stretched.
type name struct {
	identity
	sample  place // where it has that form
	letters int32 // bytes in its squashed key
	tally         // for the hybrid recogniser
}

// An identity is a name in the fullest form that it has been met in.
type identity struct {
	lexicon.Entry
	hash    lexicon.Hash // of its squashed key
	form    lexicon.Hash // of its tokens
	length  int32        // in words
	tokens  int32
	written bool // it occurs as words, not only as a hashtag
	listed  *Name
}

// fuller reports whether a form is a better one to know its name by than another.
func (id *identity) fuller(other *identity) bool {
	return cmp.Or(cmp.Compare(bit(id.written), bit(other.written)), cmp.Compare(id.tokens, other.tokens), cmp.Compare(id.form, other.form)) > 0
}

// noPhrase is the phrase of a place that is not a segment.
const noPhrase = -1

// nameAt returns the index of the name that a place spells, adding it if it is new.
func (w *window) nameAt(p place) int32 {
	doc, letters := &w.docs[p.doc], w.squashedAt(p)
	met := identity{
		hash: lexicon.HashWord(string(letters)), form: segment.HashOf(doc.words[p.start:][:p.len]),
		tokens: p.len, written: doc.units[p.start].kind != token.Hashtag,
	}
	id, known := w.squashed.Find(uint64(met.hash))
	if !known {
		id = w.squashed.Add(uint64(met.hash))
		w.names = append(w.names, name{letters: int32(len(letters))})
		w.typeSums = append(w.typeSums, make([]int32, len(w.types))...)
	} else if !met.fuller(&w.names[id].identity) {
		return id
	}
	if met.written && p.phrase != noPhrase {
		met.length, met.Entry = p.len, w.split.Phrases[p.phrase].Entry
	} else {
		keys := w.keysAt(p)
		met.length, met.Entry = int32(len(keys)), w.config.Lexicon.Find(keys)
	}
	w.names[id].identity, w.names[id].sample = met, p
	return id
}

// keysAt returns the keys of a place's words.
func (w *window) keysAt(p place) []string {
	doc, keys := &w.docs[p.doc], make([]string, 0, p.len)
	for i := int(p.start); i < int(p.start+p.len); i++ {
		if u := doc.units[i]; u.kind == token.Hashtag {
			keys = slices.AppendSeq(keys, strings.SplitSeq(doc.hashtagKey(i), " "))
		} else if u.kind.InPhrase() {
			keys = append(keys, w.config.Lexicon.Unstretch(token.Key(doc.text[u.start:u.end], u.kind)))
		}
	}
	return keys
}

// squashedAt returns the joined keys of a place, until the next call. Plain ASCII needs no folding.
func (w *window) squashedAt(p place) []byte {
	doc := &w.docs[p.doc]
	span := doc.span(int(p.start), int(p.len))
	letters := w.letters[:0]
	for _, c := range []byte(doc.text[span.Start:span.End]) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if n := len(letters); c >= utf8.RuneSelf || n > 1 && c == letters[n-1] && c == letters[n-2] {
			return []byte(joined(w.keysAt(p)))
		}
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			letters = append(letters, c)
		}
	}
	w.letters = letters
	return letters
}
