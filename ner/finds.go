package ner

import (
	"hash/maphash"
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/ner/feature"
)

// finds are a part's findings, with all that merging needs to know of them. They outlast its
// window, and a large one has a million names in all, so they are packed.
type finds struct {
	found     []find
	starts    []int32 // of each doc's, and their end
	names     []foundName
	spellings []foundSpelling
	letters   string // of those two
}

type find struct {
	start, end int32 // in bytes
	name       int32
	confidence float32
	kind       uint8
}

type foundName struct {
	identity
	keys extent // of its longest spelling, each ended by keyEnd; none for a user's name
}

const keyEnd = '\n' // which no token holds

type foundSpelling struct {
	text, key   extent
	name, count int32
	quality     float32
	capitals    bool
}

// An extent is a piece of a part's letters.
type extent struct{ start, end uint32 }

func (f *finds) at(e extent) string { return f.letters[e.start:e.end] }

func (f *finds) foundIn(doc int32) []find { return f.found[f.starts[doc]:f.starts[doc+1]] }

var spellingSeed = maphash.MakeSeed()

// keepFinds gives the part its findings, which are in order.
func (w *window) keepFinds() {
	w.keptLetters, w.keptSpellings = w.keptLetters[:0], w.keptSpellings[:0]
	numbers, found := w.keepNames(), make([]find, len(w.found))
	spelled := intern.New(len(w.part.names))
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
			at, w.keptSpellings = spelled.Add(hash), append(w.keptSpellings, foundSpelling{
				text: w.keepLetters(s.text), key: w.keepLetters(s.key), name: name, quality: float32(s.quality),
			})
		}
		s := &w.keptSpellings[at]
		s.count, s.capitals = s.count+doc.copies, s.capitals || doc.units[f.start].casing == feature.Upper
		found[i] = find{int32(span.Start), int32(span.End), name, f.confidence, f.kind}
	}
	w.part.found, w.part.spellings, w.part.letters = found, slices.Clone(w.keptSpellings), string(w.keptLetters)
}

func (w *window) keepLetters(text string) extent {
	w.keptLetters = append(w.keptLetters, text...)
	return extent{uint32(len(w.keptLetters) - len(text)), uint32(len(w.keptLetters))}
}

// keepNames gives the part the names that were found, and returns the index of each among them.
func (w *window) keepNames() (numbers []int32) {
	found, count := make([]bool, len(w.names)), 0
	for i := range w.found {
		if name := w.found[i].name; !found[name] {
			found[name], count = true, count+1
		}
	}
	numbers, w.part.names = make([]int32, len(w.names)), make([]foundName, 0, count)
	var keys []string
	for i := range w.names {
		if !found[i] {
			continue
		}
		w.prefetchPlace(w.names[min(i+lookAhead, len(w.names)-1)].sample)
		n, start := &w.names[i], uint32(len(w.keptLetters))
		if keys = keys[:0]; n.listed == nil {
			keys = w.appendKeys(keys, n.sample)
		}
		for _, key := range keys {
			w.keptLetters = append(append(w.keptLetters, key...), keyEnd)
		}
		numbers[i], w.part.names = int32(len(w.part.names)), append(w.part.names, foundName{n.identity, extent{start, uint32(len(w.keptLetters))}})
	}
	return numbers
}
