package mention

// POS is the recogniser that ranks a name by e^Q and the share of its words that are tagged as
// nouns, weighted by its frequency.
type POS struct{}

// Recognize needs Token.IsNoun.
func (POS) Recognize(w *Window) Mentions {
	const (
		kept  = 0.7 // of the candidates
		whole = 60  // parts of a candidate, which any number of its words divides
	)
	candidates := contentful(w)
	nouns := make([]float64, len(w.names.all))
	for _, c := range candidates {
		for _, t := range c.tokens() {
			if t.IsNoun() && !c.Post.Silent {
				nouns[c.Name.index] += float64(whole / c.Len)
			}
		}
	}
	for i, n := range w.names.all {
		nouns[i] /= whole * (float64(n.account.own(everyCase)) + 0.2)
	}
	return keepBest(w, candidates, nouns, kept)
}
