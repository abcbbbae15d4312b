package explain

import (
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/mention"
)

// A History is a post's split in each round.
type History [][]analysis.Run

// NewHistory takes the index of one of a window's Posts.
func NewHistory(w *mention.Window, post int) History {
	h := make(History, 1+w.Split.Rounds)
	for round := range h {
		for _, s := range w.Split.SplitAfter(round, post) {
			h[round] = append(h[round], mention.RunOf(s))
		}
	}
	return h
}

// A Change is how a round, counted from 1, split some words.
type Change struct {
	Round int
	Runs  []analysis.Run
}

// Of returns how the first round split a run's words, and each round that split them another way.
// It returns nothing if no round did.
func (h History) Of(run analysis.Run) (changes []Change) {
	for round, split := range h {
		from, _ := slices.BinarySearchFunc(split, run.Start+1, func(r analysis.Run, end int) int { return r.End() - end })
		to, _ := slices.BinarySearchFunc(split, run.End(), func(r analysis.Run, start int) int { return r.Start - start })
		if round == 0 || !slices.Equal(split[from:to], changes[len(changes)-1].Runs) {
			changes = append(changes, Change{round + 1, split[from:to]})
		}
	}
	if len(changes) == 1 {
		return nil
	}
	return changes
}
