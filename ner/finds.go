package ner

import (
	"hash/maphash"

	"hybridseg/internal/intern"
	"hybridseg/internal/slab"
	"hybridseg/ner/feature"
)

// finds are a part's findings, with all that merging needs to know of them. They outlast its window.
type finds struct {
	found     []find
	starts    []int32 // of each doc's, and their end
	names     []foundName
	spellings []foundSpelling
}

type find struct {
	start, end int32 // in bytes
	name       int32
	confidence float32
	kind       uint8
}

type foundName struct {
	identity
	words    []string // the keys of its longest spelling; none for a user's name
	squashed string
	capitals bool // it was written in capitals, as an acronym is
}

type foundSpelling struct {
	spelling
	name int32
}

func (f *finds) foundIn(doc int32) []find { return f.found[f.starts[doc]:f.starts[doc+1]] }

var spellingSeed = maphash.MakeSeed()

// keepFinds gives the part its findings, which are in order.
func (w *window) keepFinds() {
	var letters slab.Strings
	kept, numbers := &w.part.finds, w.keepNames(&letters)
	kept.found, kept.spellings = make([]find, len(w.found)), make([]foundSpelling, 0, len(kept.names)+len(kept.names)/4)
	spelled := intern.New(cap(kept.spellings))
	for i := range w.found {
		w.prefetchPlace(w.found[min(i+lookAhead, len(w.found)-1)].place)
		f := &w.found[i]
		doc, name := &w.docs[f.doc], numbers[f.name]
		span := doc.span(int(f.start), int(f.len))
		text := doc.text[span.Start:span.End]
		hash := maphash.String(spellingSeed, text) + uint64(name)
		at, known := spelled.Find(hash)
		if !known {
			s := w.spellingAt(f.place, text)
			s.text, s.key = letters.Copy(s.text), letters.Copy(s.key)
			at, kept.spellings = spelled.Add(hash), append(kept.spellings, foundSpelling{s, name})
		}
		if kept.spellings[at].count += float64(doc.copies); doc.units[f.start].casing == feature.Upper {
			kept.names[name].capitals = true
		}
		kept.found[i] = find{int32(span.Start), int32(span.End), name, f.confidence, f.kind}
	}
}

// keepNames gives the part the names that were found, and returns the index of each among them.
func (w *window) keepNames(letters *slab.Strings) (numbers []int32) {
	found, count := make([]bool, len(w.names)), 0
	for i := range w.found {
		if name := w.found[i].name; !found[name] {
			found[name], count = true, count+1
		}
	}
	numbers, w.part.names = make([]int32, len(w.names)), make([]foundName, 0, count)
	var keys []string
	var words slab.Slab[string]
	words.Reset(2 * count)
	for i := range w.names {
		if !found[i] {
			continue
		}
		w.prefetchPlace(w.names[min(i+lookAhead, len(w.names)-1)].sample)
		name := foundName{identity: w.names[i].identity}
		if name.listed == nil {
			keys = w.appendKeys(keys[:0], w.names[i].sample)
			w.letters = appendSquashed(w.letters[:0], keys...)
			name.words, name.squashed = words.Take(len(keys)), letters.Clone(w.letters)
			for i, key := range keys {
				name.words[i] = letters.Copy(key)
			}
		}
		numbers[i], w.part.names = int32(len(w.part.names)), append(w.part.names, name)
	}
	return numbers
}
