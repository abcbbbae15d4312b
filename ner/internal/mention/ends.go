package mention

import "hybridseg/ner/internal/analysis"

// A word's row on the longer candidates that it is an end of has their count. Then, for those that it
// begins and those that it ends, it has the sums of the tagger's probabilities and of their squares.
const (
	longer = iota
	begun
	_
	ended
	_
	endColumns
)

// creditEnds tells "Hazard" that the window has an "Eden Hazard".
func creditEnds(w *Window, candidates []Candidate) {
	t := &w.names
	for i := range candidates {
		c := &candidates[i]
		if c.Len == 1 || c.Post.Silent {
			continue
		}
		p := int32(c.Guesses.Total())
		credit := func(word, column int) {
			row := t.rowFor(c.Post, &t.ends[word], endColumns)
			row[longer], row[column], row[column+1] = row[longer]+1, row[column]+p, row[column+1]+p*p/analysis.Certain
		}
		first, last := w.Split.Ends(c.phrase)
		credit(first, begun)
		credit(last, ended)
	}
	for id, n := range t.byPhrase {
		if word := &w.Split.Phrases[id]; n != nil && word.Len == 1 {
			row := t.total(key(endsRow, word.Hash), t.ends[id], endColumns)
			n.asFirst, n.asLast = max(n.asFirst, likeliest(row[begun:])), max(n.asLast, likeliest(row[ended:]))
		}
	}
}

// likeliest returns a mean in which each probability weighs as much as it is, so that a few good names
// are not lost among many poor ones. It leans toward zero while there is little to go on.
func likeliest(sums []int32) float32 {
	return float32(sums[1]) / float32(sums[0]+analysis.Certain/5)
}
