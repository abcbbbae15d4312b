package ner

import (
	"slices"
	"strings"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// addUnsegmented takes the tagger's word for names that no segment can hold: long ones, and those with
// a sign inside, as "AC/DC" has. They replace what the judge found in them. Findings are in order of doc.
func (w *window) addUnsegmented() {
	judged, next := len(w.found), 0
	for d := range int32(len(w.docs)) {
		doc, end := &w.docs[d], int32(0)
		for rest := doc.guesses; len(rest) > 0 && !doc.unjudged; {
			same := firstRun(rest)
			rest = rest[len(same):]
			if same[0].start < end || !doc.isUnsegmentedName(same) {
				continue
			}
			f := w.findingOf(d, same)
			for end = f.start + f.len; next < judged && (w.found[next].doc < d || w.found[next].doc == d && w.found[next].start < end); next++ {
				if piece := &w.found[next]; piece.doc == d && piece.start+piece.len > f.start {
					piece.len = 0
				}
			}
			w.found = append(w.found, f)
		}
	}
	w.found = slices.DeleteFunc(w.found, func(f finding) bool { return f.len == 0 })
}

// isUnsegmentedName takes the guesses on one run of tokens.
func (d *details) isUnsegmentedName(guesses []guess) bool {
	start, length := int(guesses[0].start), int(guesses[0].len)
	if length == 1 || totalProbability(guesses) < d.taggerThreshold() || !d.canBeName(start, length) || d.repeatsWord(int32(start+1)) {
		return false
	}
	signs := 0
	for i := start; i < start+length; i++ {
		if kind := d.units[i].kind; kind == token.Punct {
			signs++
		} else if !kind.InPhrase() || d.words[i].Hash == 0 { // as in a user's name, which comes first
			return false
		}
	}
	span := d.span(start, length)
	return (signs > 0 || length > lexicon.MaxWords) && !strings.ContainsAny(d.text[span.Start:span.End], "\r\n")
}

// findingOf makes a finding of the guesses on one run of a doc's tokens.
func (w *window) findingOf(doc int32, guesses []guess) finding {
	var poll typePoll
	for _, g := range guesses {
		poll.add(int(g.kind), w.things[g.kind], float32(g.probability))
	}
	f := finding{place: place{doc: doc, start: guesses[0].start, len: int32(guesses[0].len)}, confidence: float32(totalProbability(guesses)) / 255}
	f.name = w.nameAt(f.place)
	f.kind, _ = poll.winner()
	return f
}
