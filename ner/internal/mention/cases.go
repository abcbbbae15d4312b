package mention

import (
	"iter"

	"hybridseg/ner/internal/analysis"
)

// Cases yields each candidate that Hybrid would judge, with its type and the judge's inputs, as
// training a judge needs. It takes a window that is only loaded.
func Cases(w *Window) iter.Seq2[Mention, *Inputs] {
	return func(yield func(Mention, *Inputs) bool) {
		for _, c := range hybridCandidates(w) {
			likeliest, _ := typeOf(w.Knowledge, &c)
			inputs := new(Inputs)
			if inputs.describe(w, &c, likeliest); !yield(Mention{Candidate: c, Type: likeliest}, inputs) {
				return
			}
		}
	}
}

// Decisions yields the judge's view of each candidate and whether it accepts it, even of those that
// were dropped unjudged. It takes a window that Hybrid has recognised.
func Decisions(w *Window) iter.Seq2[Mention, bool] {
	return func(yield func(Mention, bool) bool) {
		inputs := new(Inputs)
		for i := range w.candidates {
			if v := decide(w, &w.candidates[i], inputs); !yield(v.Mention, v.accepts()) {
				return
			}
		}
	}
}

// FedBack returns the mentions that a post owes to feedback, once Find has been through the window.
func FedBack(w *Window, post int) (runs []analysis.Run) {
	for _, m := range w.mentions[post] {
		if m.fedBack {
			runs = append(runs, m.Run)
		}
	}
	return runs
}
