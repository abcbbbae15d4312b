package segment

import "hybridseg/segment/lexicon"

// learnFromLexicon gives every phrase its global probability, and the entry that holds its keyphraseness Q.
func (w *Window) learnFromLexicon(lex *lexicon.Lexicon) {
	for id, p := range w.phrases() {
		w.prefetchEntries(lex, id)
		p.Entry = lex.Entry(p.Hash, int(p.Len))
		p.global = globalProbability(p.Entry)
	}
}

// rarest is the probability of what the lexicon has not counted: under one in its corpus.
const rarest = 1e-8

func globalProbability(e lexicon.Entry) float64 {
	if e.Frequency == 0 {
		return rarest
	}
	return e.Frequency.Probability()
}
