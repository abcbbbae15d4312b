package ner

import (
	"slices"

	"hybridseg/internal/vec"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A place is a run of a doc's tokens that may be a name.
type place struct {
	doc, start, len, name, phrase int32
	firstGuess                    int32 // index of the tagger's guesses on exactly this run
	guesses                       uint8 // how many
	probability                   uint8 // their sum
	voters                        uint8
}

func (w *window) guessesAt(p place) []guess { return w.docs[p.doc].guesses[p.firstGuess:][:p.guesses] }

// lookAhead is how many steps before its turn something is asked for from memory.
const lookAhead = 6

// prefetchPlace asks for a place's tokens, and for the text of its doc.
func (w *window) prefetchPlace(p place) {
	if doc := &w.docs[p.doc]; len(doc.units) > 0 {
		vec.PrefetchLines(&doc.units[p.start], vec.Line)
		vec.PrefetchString(doc.text)
	}
}

// unnamed is the name of a place that has none yet.
const unnamed = -1

// places returns the segments that keep accepts, in order, and tallies them by name. A hashtag that
// nothing has voted for makes no name of its own, but is a place of one that it spells.
func (w *window) places(keep func(*doc, segment.Segment) bool) []place {
	places := slices.Grow(w.placed[:0], 3*len(w.docs))
	for d := range w.docs {
		doc := &w.docs[d]
		if doc.foreign {
			continue
		}
		vec.PrefetchString(w.docs[min(d+2, len(w.docs)-1)].text)
		guess, votes := 0, doc.votes
		for _, s := range w.segmentsOf(d) {
			if !keep(doc, s) {
				continue
			}
			p := place{doc: int32(d), start: int32(s.Start), len: int32(s.Len), name: unnamed, phrase: int32(s.Phrase)}
			guess, votes = p.takeOpinions(doc.guesses, guess, votes)
			if s.Phrase != segment.NoPhrase || doc.units[s.Start].kind != token.Hashtag {
				w.name(&p)
			}
			places = append(places, p)
		}
	}
	for i := range places {
		if p := &places[i]; p.name == unnamed && w.spellsName(*p) {
			w.name(p)
		}
	}
	w.placed = slices.DeleteFunc(places, func(p place) bool { return p.name == unnamed })
	return w.placed
}

// takeOpinions finds a place's guesses and votes, and returns where to look on for the next place's.
func (p *place) takeOpinions(guesses []guess, from int, votes []segment.Vote) (int, []segment.Vote) {
	for from < len(guesses) && p.compare(guesses[from].start, guesses[from].len) > 0 {
		from++
	}
	if from < len(guesses) && p.compare(guesses[from].start, guesses[from].len) == 0 {
		own := firstRun(guesses[from:])
		p.firstGuess, p.guesses, p.probability = int32(from), uint8(len(own)), totalProbability(own)
		from += len(own)
	}
	for ; len(votes) > 0 && p.compare(votes[0].Start, votes[0].Len) >= 0; votes = votes[1:] {
		if p.compare(votes[0].Start, votes[0].Len) == 0 {
			p.voters = votes[0].Voters
		}
	}
	return from, votes
}

// compare orders runs of one doc's tokens as its guesses and votes are ordered.
func (p *place) compare(start int32, length uint8) int {
	return segment.CompareRuns(p.start, uint8(p.len), start, length)
}

// name gives a place its name, and tallies it.
func (w *window) name(p *place) {
	if p.name = w.nameOf[p.phrase] - 1; p.name == unnamed {
		p.name = w.nameAt(*p)
		if p.phrase != segment.NoPhrase {
			w.nameOf[p.phrase] = p.name + 1
		}
	}
	w.observe(&w.docs[p.doc], *p)
}

func (w *window) spellsName(p place) bool {
	_, known := w.squashed.Find(uint64(lexicon.HashWord(string(w.squashedAt(p)))))
	return known
}
