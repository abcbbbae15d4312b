package ner

import (
	"cmp"
	"slices"
)

// recognizeByTagger takes the likeliest spans that do not overlap, in each post that keep accepts.
func (w *window) recognizeByTagger(keep func(*doc) bool) {
	var likely []finding
	for d := range w.docs {
		doc := &w.docs[d]
		if !keep(doc) {
			continue
		}
		likely = likely[:0]
		for rest := doc.guesses; len(rest) > 0; {
			start, length := int(rest[0].start), int(rest[0].len)
			same := firstRun(rest)
			rest = rest[len(same):]
			if p := totalProbability(same); p >= doc.taggerThreshold() && doc.canBeName(start, length) {
				best := slices.MaxFunc(same, func(a, b guess) int { return cmp.Compare(a.probability, b.probability) })
				likely = append(likely, finding{place{doc: int32(d), start: int32(start), len: int32(length)}, best.kind, float32(p) / 255})
			}
		}
		slices.SortStableFunc(likely, func(a, b finding) int { return cmp.Compare(b.confidence, a.confidence) })
		taken := make([]bool, len(doc.units))
		for _, l := range doc.listings {
			take(taken[l.start : l.start+l.len])
		}
		for _, f := range likely {
			if take(taken[f.start : f.start+f.len]) {
				f.name = w.nameAt(f.place)
				w.found = append(w.found, f)
			}
		}
	}
}

// taggerThreshold is the probability, of 255, from which a span of the tagger alone is a name. A tagger
// that has learned from few posts is too shy of new names. Both were chosen on development data.
func (a *Analysis) taggerThreshold() uint8 {
	if a.unjudged {
		return 71
	}
	return 102
}

// take marks the tokens as used, unless one already is.
func take(tokens []bool) bool {
	if slices.Contains(tokens, true) {
		return false
	}
	for i := range tokens {
		tokens[i] = true
	}
	return true
}
