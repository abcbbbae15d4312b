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
	if !slices.ContainsFunc(w.part.texts, func(t distinct) bool { return t.unjudged }) {
		return
	}
	judged := len(w.found)
	w.recognizeByTagger(func(d *doc) bool { return d.unjudged })
	taken, tagged := map[[2]int32]bool{}, make([]bool, len(w.names))
	for i, f := range w.found {
		tagged[f.name] = tagged[f.name] || i >= judged || !w.docs[f.doc].unjudged
		for at := f.start; i >= judged && at < f.start+f.len; at++ {
			taken[[2]int32{f.doc, at}] = true
		}
	}
	kept := w.found[:0]
	for _, f := range w.found[:judged] {
		keep := tagged[f.name]
		for at := f.start; w.docs[f.doc].unjudged && at < f.start+f.len; at++ {
			keep = keep && !taken[[2]int32{f.doc, at}]
		}
		if keep {
			kept = append(kept, f)
		}
	}
	w.found = append(kept, w.found[judged:]...)
}

// canBeName reports whether a tagger's span starts and ends with a word. In a user's tag set it may
// also have a sign at either end, as "$250" does.
func (d *details) canBeName(start, length int) bool {
	isEdge := func(i int) bool { return d.words[i].Hash != 0 || d.unjudged && d.units[i].kind == token.Punct }
	return isEdge(start) && isEdge(start+length-1) &&
		slices.ContainsFunc(d.words[start:start+length], func(w segment.Word) bool { return w.Hash != 0 })
}
