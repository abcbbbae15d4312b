package mention

import "iter"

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
			if !yield(decide(w, &w.candidates[i], inputs)) {
				return
			}
		}
	}
}
