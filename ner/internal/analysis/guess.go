package analysis

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/tagger"
)

// A Probability is in 255ths. Sums of whole numbers are the same in any order of posts.
type Probability = uint8

// Certain is a probability of one.
const Certain = 255

// A Guess is the tagger's probability that a run of tokens is a name of one type.
type Guess struct {
	Start       int32
	Len         uint8
	Type        entitytype.ID
	Probability Probability
}

// Guesses are ordered by start, length and type.
type Guesses []Guess

// appendGuesses rounds a tagger's spans, which are ordered by start and then type.
func appendGuesses(guesses Guesses, spans []tagger.Span) Guesses {
	const longest = 12 // tokens
	for _, s := range spans {
		if s.Len <= longest {
			probability := Probability(float32(min(1, s.Probability)*Certain) + 0.5)
			guesses = append(guesses, Guess{int32(s.Start), uint8(s.Len), entitytype.ID(s.Type), probability})
		}
	}
	slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Len, b.Len)) })
	return guesses
}

// On returns the guesses on exactly one run.
func (g Guesses) On(r Run) Guesses {
	return g[sort.Search(len(g), func(i int) bool { return !before(g[i].Start, g[i].Len, r) }):].leading(r)
}

// ByRun yields each run that has guesses, with them.
func (g Guesses) ByRun() iter.Seq2[Run, Guesses] {
	return func(yield func(Run, Guesses) bool) {
		for rest := g; len(rest) > 0; {
			run := Run{int(rest[0].Start), int(rest[0].Len)}
			same := rest.leading(run)
			if rest = rest[len(same):]; !yield(run, same) {
				return
			}
		}
	}
}

func (g Guesses) leading(r Run) Guesses {
	n := 0
	for n < len(g) && int(g[n].Start) == r.Start && int(g[n].Len) == r.Len {
		n++
	}
	return g[:n]
}

// Total returns, for the guesses on one run, the probability that it is a name of any type.
func (g Guesses) Total() Probability {
	sum := 0
	for _, guess := range g {
		sum += int(guess.Probability)
	}
	return Probability(min(sum, Certain))
}
