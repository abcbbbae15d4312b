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
	lexicon.Entry
	hash    lexicon.Hash // of its squashed key
	sample  place        // its spelling in the most words
	length  int32        // how many
	letters int32        // bytes in its squashed key
	written bool         // it occurs as words, not only as a hashtag
	listed  *Name
	tally   // for the hybrid recogniser
}

// noPhrase is the phrase of a place that is not a segment.
const noPhrase = -1

// nameAt returns the index of the name that a place spells, adding it if it is new.
func (w *window) nameAt(p place) int32 {
	letters := w.squashedAt(p)
	h := uint64(lexicon.HashWord(string(letters)))
	id, known := w.squashed.Find(h)
	if !known {
		id = w.squashed.Add(h)
		w.names = append(w.names, name{hash: lexicon.Hash(h), letters: int32(len(letters))})
		w.typeSums = append(w.typeSums, make([]int32, len(w.types))...)
	}
	n, written := &w.names[id], w.docs[p.doc].units[p.start].kind != token.Hashtag
	if known && cmp.Or(cmp.Compare(bit(written), bit(n.written)), cmp.Compare(p.len, n.sample.len), cmp.Compare(w.hashAt(p), w.hashAt(n.sample))) <= 0 {
		return id
	}
	n.sample, n.written = p, written
	if written && p.phrase != noPhrase {
		n.length, n.Entry = p.len, w.split.Phrases[p.phrase].Entry
	} else {
		keys := w.keysAt(p)
		n.length, n.Entry = int32(len(keys)), w.config.Lexicon.Find(keys)
	}
	return id
}

func (w *window) hashAt(p place) lexicon.Hash {
	return segment.HashOf(w.docs[p.doc].words[p.start : p.start+p.len])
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
