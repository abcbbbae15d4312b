package ner

import (
	"slices"

	"hybridseg/internal/intern"
	"hybridseg/segment"
)

// A window is the working state of Recognize on one part. Its docs and names are numbered in the order that
// the posts came, which must not show: so sums are of whole numbers, and ties go by hashes.
type window struct {
	*Pipeline
	part     *part
	docs     []doc // the part's, unpacked
	split    *segment.Window
	names    []name
	nameOf   []int32      // for each phrase, one more than its index in names; or 0
	squashed intern.Table // numbers the names
	letters  []byte       // scratch
	typeSums []int32      // name × type: the tagger's probabilities, added up
	found    []finding
}

// A place is a run of a doc's tokens that may be a name.
type place struct {
	doc, start, len, name, phrase int32
	firstGuess                    int32 // index of the tagger's guesses on exactly this run
	guesses                       uint8 // how many
	probability                   uint8 // their sum
	voters                        uint8
}

func (w *window) guessesAt(p place) []guess { return w.docs[p.doc].guesses[p.firstGuess:][:p.guesses] }

// A finding is a place that a recogniser takes for a name.
type finding struct {
	place
	kind       uint8
	confidence float32
}

func (p *Pipeline) newWindow(of *part) *window {
	of.docs, of.docOf = distinctTexts(of.posts)
	w := &window{Pipeline: p, part: of, docs: slices.Clone(of.docs)}
	input, packed := make([]segment.Post, len(w.docs)), false
	for i := range w.docs {
		d := &w.docs[i]
		packed, d.Analysis = packed || d.details == nil, p.unpacked(d.Analysis)
		input[i] = segment.Post{Words: d.words, Votes: d.votes, Silent: d.silent}
	}
	w.split = segment.Split(p.config.Lexicon, input, segment.Method(p.config.Segmenter), builtInVoters+len(p.config.Voters))
	if of.posts = nil; !packed {
		of.split = w.split
	}
	w.names = make([]name, 0, len(w.split.Phrases)/6) // about what they come to
	w.squashed = intern.New(cap(w.names))
	w.nameOf = make([]int32, len(w.split.Phrases))
	return w
}

// places returns the segments that keep accepts, in order, and pools the tagger's types of each name.
func (w *window) places(keep func(*doc, segment.Segment) bool) []place {
	places := make([]place, 0, 4*len(w.docs))
	for d := range w.docs {
		doc := &w.docs[d]
		if doc.foreign {
			continue
		}
		guess, votes := 0, doc.votes
		for s := range w.split.Segments(d) {
			if !keep(doc, s) {
				continue
			}
			if w.nameOf[s.Phrase] == 0 {
				w.nameOf[s.Phrase] = 1 + w.nameAt(place{doc: int32(d), start: int32(s.Start), len: int32(s.Len), phrase: int32(s.Phrase)})
			}
			p := place{doc: int32(d), start: int32(s.Start), len: int32(s.Len), name: w.nameOf[s.Phrase] - 1, phrase: int32(s.Phrase)}
			for guess < len(doc.guesses) && p.compare(doc.guesses[guess].start, doc.guesses[guess].len) > 0 {
				guess++
			}
			for p.firstGuess = int32(guess); guess < len(doc.guesses) && p.compare(doc.guesses[guess].start, doc.guesses[guess].len) == 0; guess++ {
				p.guesses++
			}
			for ; len(votes) > 0 && p.compare(votes[0].Start, votes[0].Len) >= 0; votes = votes[1:] {
				if p.compare(votes[0].Start, votes[0].Len) == 0 {
					p.voters = votes[0].Voters
				}
			}
			p.probability = totalProbability(w.guessesAt(p))
			w.poolTypes(p)
			places = append(places, p)
		}
	}
	return places
}

// compare orders runs of one doc's tokens as its guesses and votes are ordered.
func (p place) compare(start int32, length uint8) int {
	return int(p.start-start)<<8 + int(p.len) - int(length)
}

// sortFound orders the findings by doc and start. Most are in order already.
func (w *window) sortFound() {
	ends := make([]int32, len(w.docs)+1)
	for _, f := range w.found {
		ends[f.doc+1]++
	}
	for d := range w.docs {
		ends[d+1] += ends[d]
	}
	w.part.starts = slices.Clone(ends)
	sorted := make([]finding, len(w.found))
	for _, f := range w.found {
		sorted[ends[f.doc]] = f
		ends[f.doc]++
	}
	for d := range w.docs {
		slices.SortFunc(sorted[w.part.starts[d]:w.part.starts[d+1]], func(a, b finding) int { return int(a.start - b.start) })
	}
	w.found = sorted
}
