package ner

import (
	"cmp"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/segment/lexicon"
)

// A distinct is one of a window's different texts.
type distinct struct {
	*Analysis
	wording lexicon.Hash // the analysis's, to spare a visit
	copies  int32
	silent  bool // it is no evidence: foreign, or worded like another that speaks for both
}

// A doc is a distinct text, unpacked.
type doc struct {
	details
	copies int32
	silent bool
}

// A reading is a text and which kind of tagger read it.
type reading struct {
	text              string
	foreign, unjudged bool
}

func (a *Analysis) reading() reading { return reading{a.Text(), a.foreign, a.unjudged} }

// before says which of two readings of one wording speaks for both: one that is not foreign.
func (r reading) before(other reading) bool {
	return cmp.Or(cmp.Compare(bit(r.foreign), bit(other.foreign)), cmp.Compare(bit(r.unjudged), bit(other.unjudged)),
		strings.Compare(r.text, other.text)) < 0
}

// distinctTexts returns the posts' different texts, and each post's index among them. They keep the order of
// the posts, which is usually their order in memory.
func distinctTexts(posts []*Analysis) (docs []distinct, docOf []int32) {
	docs, docOf = make([]distinct, 0, len(posts)), make([]int32, len(posts))
	wordings := intern.New(len(posts))
	speakers := make([]int32, 0, len(posts)) // for each wording
	repeats := map[reading]int32{}           // the docs that are not speakers
	for i, a := range posts {
		d := int32(len(docs))
		if wording, seen := wordings.Find(uint64(a.wording)); !seen {
			wordings.Add(uint64(a.wording))
			speakers = append(speakers, d)
		} else if speaker := speakers[wording]; docs[speaker].reading() == a.reading() {
			d = speaker
		} else if repeat, ok := repeats[a.reading()]; ok {
			d = repeat
		} else if a.reading().before(docs[speaker].reading()) {
			speakers[wording], repeats[docs[speaker].reading()] = d, speaker
		} else {
			repeats[a.reading()] = d
		}
		if int(d) == len(docs) {
			docs = append(docs, distinct{Analysis: a, wording: a.wording, silent: a.foreign})
		}
		docs[d].copies++
		docOf[i] = d
	}
	for _, d := range repeats {
		docs[d].silent = true
	}
	return docs, docOf
}
