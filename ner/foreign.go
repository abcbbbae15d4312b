package ner

import (
	"slices"

	"hybridseg/segment/lexicon"
)

// spreadToForeign lets posts in other languages count toward the names that the window is sure of.
func (w *window) spreadToForeign() {
	type verdict struct {
		finding
		count int32
	}
	if !slices.ContainsFunc(w.part.texts, func(t distinct) bool { return t.foreign }) {
		return
	}
	verdicts := make([]verdict, len(w.names))
	for _, f := range w.found {
		if v := &verdicts[f.name]; !w.docs[f.doc].silent {
			if v.count++; f.confidence > v.confidence {
				v.finding = f
			}
		}
	}
	for d := range w.docs {
		if !w.docs[d].foreign {
			continue
		}
		for _, s := range w.segmentsOf(d) {
			id := w.nameOf[s.Phrase] - 1
			if id < 0 {
				continue
			}
			v, phrase := &verdicts[id], &w.split.Phrases[s.Phrase]
			if v.count == 0 || 2*v.count < phrase.Occurrences || s.Len == 1 && w.isForeignWord(phrase.Hash) {
				continue
			}
			at := place{doc: int32(d), start: int32(s.Start), len: int32(s.Len), name: id}
			kind, _ := w.typeAt(at)
			w.found = append(w.found, finding{at, kind, v.confidence * min(1, float32(v.count)/float32(phrase.Occurrences))})
		}
	}
}

// isForeignWord reports whether a name is also a plain word of another language, as "LA" is.
func (w *window) isForeignWord(h lexicon.Hash) bool { return w.config.Lexicon.Word(h).English < 0 }
