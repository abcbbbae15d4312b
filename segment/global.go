package segment

import "hybridseg/segment/lexicon"

// learnFromLexicon gives every phrase its global probability, and the entry that holds its keyphraseness Q.
func (w *Window) learnFromLexicon(lex *lexicon.Lexicon) {
	for id, p := range w.phrases() {
		p.Entry = lex.Entry(p.Hash, int(p.Len))
		if p.global = globalProbability(p.Entry); p.Len > 1 && !p.Known() {
			_, last := w.Ends(id)
			p.global = byChance(w.Phrases[p.head].global, w.Phrases[last].global)
		}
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

// byChance returns the global probability of a phrase that the lexicon lacks, from its head's and its last word's.
func byChance(head, last float64) float64 { return min(rarest, head*last) }
