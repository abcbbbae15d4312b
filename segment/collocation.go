package segment

import (
	"math"

	"hybridseg/segment/lexicon"
)

const discount = 0.5

// proposeRepeated proposes every n-gram that occurs twice. Only a repeated n-gram can start a longer
// one, so each length is counted from the last.
func (w *Window) proposeRepeated(posts []Post) {
	var shorter map[lexicon.Hash]uint8
	for n := 2; n <= lexicon.MaxWords; n++ {
		seen := map[lexicon.Hash]uint8{}
		for _, post := range posts {
			joined := 0
			for end := 1; end <= len(post.Words) && !post.Silent; end++ {
				if !post.Words[end-1].Joins {
					joined = 0
				}
				if joined++; joined < n {
					continue
				}
				words := post.Words[end-n : end]
				if n > 2 && shorter[HashOf(words[:n-1])] < 2 {
					continue
				}
				if h := HashOf(words); seen[h] < 2 {
					if seen[h]++; seen[h] == 2 {
						id := w.intern(h, words)
						w.Phrases[id].Proposed = true
					}
				}
			}
		}
		shorter = seen
	}
}

// learnCollocations gives each repeated n-gram its probability in the window's own n-gram model,
// weighted by how its count stands among those of its length.
func (w *Window) learnCollocations() {
	var counts [lexicon.MaxWords + 1]struct{ n, sum, squares int64 } // whole, so that order cannot matter
	for _, p := range w.Phrases {
		if f := int64(p.Occurrences); p.Proposed {
			c := &counts[p.Len]
			c.n, c.sum, c.squares = c.n+1, c.sum+f, c.squares+f*f
		}
	}
	for i := range w.Phrases {
		p := &w.Phrases[i]
		if !p.Proposed {
			continue
		}
		c := counts[p.Len]
		mean := float64(c.sum) / float64(c.n)
		spread := math.Sqrt(max(1, float64(c.squares)/float64(c.n)-mean*mean))
		p.Local = w.nGramProbability(p) * sigmoid(5*(float64(p.Occurrences)-mean)/spread)
	}
}

// nGramProbability multiplies each word's probability after those before it, counting the first as
// 1. A pair is read in both directions.
func (w *Window) nGramProbability(p *Phrase) float64 {
	given := func(whole, part *Phrase) float64 {
		return (float64(whole.Occurrences) - discount) / float64(part.Occurrences)
	}
	if p.Len == 2 {
		return (given(p, &w.Phrases[p.head]) + given(p, &w.Phrases[p.tail])) / 2
	}
	probability := 1.0
	for ; p.Len > 1; p = &w.Phrases[p.head] {
		probability *= given(p, &w.Phrases[p.head])
	}
	return probability
}
