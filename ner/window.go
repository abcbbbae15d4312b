package ner

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A window is the working state of Recognize.
type window struct {
	*Pipeline
	docs     []doc   // the distinct texts, in an order of their own
	docOf    []int32 // for each post
	split    *segment.Window
	names    []name
	nameOf   []int32 // for each phrase, one more than its index in names; or 0
	squashed intern.Table
	typeSums []float32 // name × type: the tagger's probabilities, added up
	found    []finding
}

// A doc is a distinct text.
type doc struct {
	*Analysis
	copies int32
	silent bool // it is no evidence: foreign, or worded like the doc before it
}

// A place is a run of a doc's tokens that may be a name.
type place struct{ doc, start, len, name, phrase int32 }

// A finding is a place that a recogniser takes for a name.
type finding struct {
	place
	kind       uint8
	confidence float32
}

// A name is a phrase that may be an entity, however it is spaced, cased or stretched.
type name struct {
	lexicon.Entry
	words    []string // the keys of its longest spelling
	squashed string
	written  bool // it occurs as words, not only as a hashtag
	listed   *Name
	tally    // for the hybrid recogniser
}

func (p *Pipeline) newWindow(posts []*Analysis) *window {
	w := &window{Pipeline: p, docOf: make([]int32, len(posts))}
	type entry struct {
		wording lexicon.Hash
		post    int32
	}
	order := make([]entry, len(posts))
	for i, a := range posts {
		order[i] = entry{a.wording, int32(i)}
	}
	slices.SortFunc(order, func(x, y entry) int {
		if x.wording != y.wording {
			return cmp.Compare(x.wording, y.wording)
		}
		return compareTexts(posts[x.post], posts[y.post])
	})
	var input []segment.Post
	for i, e := range order {
		a := posts[e.post]
		repeats := i > 0 && e.wording == order[i-1].wording
		if !repeats || compareTexts(a, posts[order[i-1].post]) != 0 {
			w.docs = append(w.docs, doc{Analysis: a, silent: repeats || a.foreign})
			input = append(input, segment.Post{Words: a.words, Votes: a.votes, Silent: repeats || a.foreign})
		}
		w.docs[len(w.docs)-1].copies++
		w.docOf[e.post] = int32(len(w.docs) - 1)
	}
	w.split = segment.Split(p.config.Lexicon, input, segment.Method(p.config.Segmenter), builtInVoters+len(p.config.Voters))
	w.nameOf = make([]int32, len(w.split.Phrases))
	return w
}

// compareTexts orders posts of one wording. The first speaks for all, so it is one that is not foreign.
func compareTexts(a, b *Analysis) int {
	if a.foreign == b.foreign {
		return strings.Compare(a.text, b.text)
	} else if a.foreign {
		return 1
	}
	return -1
}

// places returns the segments that keep accepts, in order, and pools the tagger's types of each name.
func (w *window) places(keep func(*doc, segment.Segment) bool) []place {
	var places []place
	for d := range w.docs {
		doc := &w.docs[d]
		if doc.foreign {
			continue
		}
		for s := range w.split.Segments(d) {
			if !keep(doc, s) {
				continue
			}
			if w.nameOf[s.Phrase] == 0 {
				w.nameOf[s.Phrase] = 1 + w.nameAt(doc, s.Start, s.Len)
			}
			places = append(places, place{int32(d), int32(s.Start), int32(s.Len), w.nameOf[s.Phrase] - 1, int32(s.Phrase)})
			w.poolTypes(places[len(places)-1])
		}
	}
	return places
}

// keysAt returns the keys of the words of a run of tokens.
func (w *window) keysAt(doc *doc, start, length int) []string {
	keys := make([]string, 0, length)
	for _, u := range doc.units[start : start+length] {
		if spelling := doc.text[u.start:u.end]; u.kind == token.Hashtag || u.kind.InPhrase() {
			keys = slices.AppendSeq(keys, strings.SplitSeq(w.reader.Word(spelling, u.kind).Key, " "))
		}
	}
	return keys
}

func squashedHash(keys []string) uint64 {
	return uint64(lexicon.HashWord(joined(keys)))
}

// nameAt returns the index of the name that a run of tokens spells, adding it if it is new.
func (w *window) nameAt(doc *doc, start, length int) int32 {
	keys := w.keysAt(doc, start, length)
	squashed := joined(keys)
	h := uint64(lexicon.HashWord(squashed))
	id, known := w.squashed.Find(h)
	if !known {
		id = w.squashed.Add(h)
		w.names = append(w.names, name{squashed: squashed})
		w.typeSums = append(w.typeSums, make([]float32, len(w.types))...)
	}
	n := &w.names[id]
	if doc.units[start].kind != token.Hashtag && (!n.written || len(keys) > len(n.words)) || !known {
		n.words, n.written, n.Entry = keys, doc.units[start].kind != token.Hashtag, w.config.Lexicon.Find(keys)
	}
	return id
}

func (w *window) poolTypes(p place) {
	if doc := &w.docs[p.doc]; !doc.silent {
		for _, g := range doc.guessesOn(int(p.start), int(p.len)) {
			w.typeSums[int(p.name)*len(w.types)+int(g.kind)] += float32(g.probability) / 255
		}
	}
}

// typeAt returns the likeliest type of a place, by the tagger's view of it and of the name's other places.
func (w *window) typeAt(p place) uint8 {
	const pooledTypeWeight = 1.5
	pooled := w.typeSums[int(p.name)*len(w.types):][:len(w.types)]
	var total float32
	for _, sum := range pooled {
		total += sum
	}
	if total == 0 {
		return w.typeByLists(w.names[p.name].Lists)
	}
	own := w.docs[p.doc].guessesOn(int(p.start), int(p.len))
	best, bestScore := 0, float32(0)
	for kind, sum := range pooled {
		score := pooledTypeWeight * sum / total
		if len(own) > 0 && int(own[0].kind) == kind {
			score += float32(own[0].probability) / 255
			own = own[1:]
		}
		if score > bestScore {
			best, bestScore = kind, score
		}
	}
	return uint8(best)
}

// typeByLists types a name of which the tagger said nothing.
func (w *window) typeByLists(lists lexicon.Lists) uint8 {
	kind := Other
	switch {
	case lists&lexicon.Person != 0:
		kind = Person
	case lists&(lexicon.Location|lexicon.Facility) != 0:
		kind = Location
	case lists&(lexicon.Company|lexicon.Organization|lexicon.Team) != 0:
		kind = Organization
	}
	return uint8(max(0, slices.Index(w.kinds, kind)))
}

// spreadToForeign lets posts in other languages count toward the names that the window is sure of.
func (w *window) spreadToForeign() {
	type verdict struct {
		finding
		count int32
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
		for s := range w.split.Segments(d) {
			id := w.nameOf[s.Phrase] - 1
			if id < 0 {
				continue
			}
			v, phrase := &verdicts[id], &w.split.Phrases[s.Phrase]
			if v.count == 0 || 2*v.count < phrase.Occurrences || s.Len == 1 && w.isForeignWord(phrase.Hash) {
				continue
			}
			at := place{int32(d), int32(s.Start), int32(s.Len), id, int32(s.Phrase)}
			w.found = append(w.found, finding{at, w.typeAt(at), v.confidence * min(1, float32(v.count)/float32(phrase.Occurrences))})
		}
	}
}

// isForeignWord reports whether a name is also a plain word of another language, as "LA" is.
func (w *window) isForeignWord(h lexicon.Hash) bool { return w.config.Lexicon.Word(h).English < 0 }
