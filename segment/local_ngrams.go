package segment

import (
	"iter"
	"math"

	"hybridseg/segment/lexicon"
)

// learnFromNGrams gives each repeated n-gram its probability in the window's own n-gram model, times
// σ(5z), where z is its count standardised among those of its length.
func (w *Window) learnFromNGrams() {
	var byLength [lexicon.MaxWords + 1]moments
	for _, p := range w.phrases() {
		if p.proposed {
			byLength[p.Len].add(int64(p.Occurrences))
		}
	}
	for _, p := range w.phrases() {
		if p.proposed {
			p.Local = w.nGramProbability(p) * sigmoid(5*byLength[p.Len].standardise(float64(p.Occurrences)))
		}
	}
}

// nGramProbability multiplies each word's probability after those before it, counting the first as
// 1. A pair is read in both directions.
func (w *Window) nGramProbability(p *Phrase) float64 {
	const discount = 0.5
	given := func(whole, part *Phrase) float64 {
		return (float64(whole.Occurrences) - discount) / float64(max(whole.Occurrences, part.Occurrences))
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

// moments sums up counts in whole numbers, so that their order cannot matter.
type moments struct{ n, sum, squares int64 }

func (m *moments) add(count int64) { m.n, m.sum, m.squares = m.n+1, m.sum+count, m.squares+count*count }

func (m *moments) standardise(count float64) float64 {
	mean := float64(m.sum) / float64(m.n)
	variance := float64(m.squares)/float64(m.n) - float64(mean*mean)
	return (count - mean) / math.Sqrt(max(1, variance))
}

// proposeNGrams makes a candidate of every n-gram that occurs twice. Only a repeated n-gram can
// start a longer one, so each length is counted from the last.
func (w *Window) proposeNGrams(posts []Post) {
	var shorter map[lexicon.Hash]int
	for n := 2; n <= lexicon.MaxWords; n++ {
		seen := map[lexicon.Hash]int{}
		for words := range nGrams(posts, n) {
			if n > 2 && shorter[HashOf(words[:n-1])] < 2 {
				continue
			}
			h := HashOf(words)
			if seen[h]++; seen[h] == 2 {
				id := w.addPhrase(words)
				w.Phrases[id].proposed = true
			}
		}
		shorter = seen
	}
}

// nGrams yields every run of n joined words in the posts that are evidence.
func nGrams(posts []Post, n int) iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		for _, post := range posts {
			joined := 0
			for end := 1; end <= len(post.Words) && !post.Silent; end++ {
				if !post.Words[end-1].Joins {
					joined = 0
				}
				if joined++; joined >= n && !yield(post.Words[end-n:end]) {
					return
				}
			}
		}
	}
}
