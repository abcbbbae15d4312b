package ner

import (
	"slices"

	"hybridseg/segment"
	"hybridseg/segment/token"
)

// deferToTaggers puts the tagger first in posts whose tagger the judge never met: a user's, or one
// for another language. Their names need not look like English ones, or be short enough for a
// segment. The judge still adds what the tagger missed here and found elsewhere in the window.
func (w *window) deferToTaggers() {
	if !slices.ContainsFunc(w.docs, func(d doc) bool { return d.unjudged }) {
		return
	}
	judged := w.found
	w.found = nil
	w.recognizeByTagger(func(d *doc) bool { return d.unjudged })
	taken, tagged := map[[2]int32]bool{}, make([]bool, len(w.names))
	for _, f := range w.found {
		tagged[f.name] = true
		for i := range f.len {
			taken[[2]int32{f.doc, f.start + i}] = true
		}
	}
	for _, f := range judged {
		tagged[f.name] = tagged[f.name] || !w.docs[f.doc].unjudged
	}
	for _, f := range judged {
		keep := tagged[f.name]
		for i := range f.len {
			keep = keep && !taken[[2]int32{f.doc, f.start + i}]
		}
		if keep {
			w.found = append(w.found, f)
		}
	}
}

// canBeName reports whether a tagger's span starts and ends with a word. In a user's tag set it may
// also have a sign at either end, as "$250" does.
func (a *Analysis) canBeName(start, length int) bool {
	isEdge := func(i int) bool { return a.words[i].Hash != 0 || a.unjudged && a.units[i].kind == token.Punct }
	return isEdge(start) && isEdge(start+length-1) &&
		slices.ContainsFunc(a.words[start:start+length], func(w segment.Word) bool { return w.Hash != 0 })
}
