package ner

import (
	"cmp"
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
	tally
}

// An identity is a name in the fullest form that it has been met in.
type identity struct {
	lexicon.Entry
	written bool         // it occurs as words, not only as a hashtag
	hash    lexicon.Hash // of its squashed key
	form    lexicon.Hash // of its tokens
	length  int32        // in words
	tokens  int32
	listed  *Name
}

// fuller reports whether a form is a better one to know its name by than another.
func (id *identity) fuller(other *identity) bool {
	return cmp.Or(cmp.Compare(bit(id.written), bit(other.written)), cmp.Compare(id.tokens, other.tokens), cmp.Compare(id.form, other.form)) > 0
}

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
	switch {
	case met.written && p.phrase != segment.NoPhrase:
		met.length, met.Entry = p.len, w.split.Phrases[p.phrase].Entry
	case !met.written && p.len == 1:
		met.length = 1 + int32(strings.Count(doc.hashtagKey(int(p.start)), " "))
		met.Entry = w.config.Lexicon.Entry(met.form^hashtagSalt, int(met.length))
	default:
		keys := w.appendKeys(nil, p)
		met.length, met.Entry = int32(len(keys)), w.config.Lexicon.Find(keys)
	}
	w.names[id].identity, w.names[id].sample = met, p
	return id
}

func (w *window) entryOf(doc *doc, s segment.Segment) lexicon.Entry {
	return w.config.Lexicon.Entry(segment.HashOf(doc.words[s.Start:][:s.Len]), s.Len)
}

// appendKeys appends the keys of a place's words.
func (w *window) appendKeys(keys []string, p place) []string {
	doc := &w.docs[p.doc]
	for i := int(p.start); i < int(p.start+p.len); i++ {
		if u := doc.units[i]; u.kind == token.Hashtag {
			for key := range strings.SplitSeq(doc.hashtagKey(i), " ") {
				keys = append(keys, key)
			}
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
			return appendSquashed(letters[:0], w.appendKeys(nil, p)...)
		}
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			letters = append(letters, c)
		}
	}
	w.letters = letters
	return letters
}
