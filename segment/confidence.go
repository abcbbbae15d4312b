package segment

import "slices"

// Everything in this file is our own addition to HybridSeg.

// Once each word is a known name, stickiness alone cannot tell "Donald Trump" from "Trump Putin".
// So under Iter a segment also scores for the recognisers' confidence in it.
const (
	postWeight   = 6 // of their confidence in it in this post
	windowWeight = 6 // of their mean confidence in it over the window

	// These scale the second, to keep a name whole against the sum of its words.
	wordWeight     = 0.3
	secondedWeight = 6 // for a phrase that a second recogniser marks

	secondWorth = 1.3 // the confidence that its marks stand for, if it marks every occurrence
)

// bonus returns what a vote adds to the score of the very words that it marks.
func (v Vote) bonus() score { return postWeight * scoreSteps / 255 * score(v.Confidence) }

// learnConfidence sets what each phrase adds to its score wherever it occurs.
func (w *Window) learnConfidence() {
	for _, p := range w.phrases() {
		confidence := float32(float64(p.Confidence) / 255 / float64(max(1, p.Occurrences)))
		if p.Len == 1 {
			confidence *= wordWeight
		} else if seconds := slices.Max(p.Marks[1:]); seconds > 0 {
			confidence = float32(secondedWeight*confidence) + secondWorth*float32(seconds)/float32(p.Occurrences+1)
		}
		p.bonus = windowWeight * confidence
	}
}

// onlySeconds reports whether a vote is one that Iter counts only for a word that others bring
// in. A word in which no recogniser has any confidence is no name, and costs as much time as any.
func (v Vote) onlySeconds() bool { return v.Confidence == 0 && v.Len == 1 }

// shareOfVotes returns how much of its voted probability a phrase keeps. If single words kept all of
// theirs, "Diego" and "Costa" together would outscore "Diego Costa".
func shareOfVotes(p *Phrase) float64 {
	if p.Len == 1 {
		return 0.1
	}
	return 1
}

// MeanVote returns how far, on average, recognisers take the phrase for a name or for the first or
// last word of one. It has no part in the split.
func (p *Phrase) MeanVote() float32 { return float32(p.Credit) / float32(255*max(1, p.Occurrences)) }

// credit counts a vote toward MeanVote.
func (w *Window) credit(vote Vote, phrase int32, from standing) {
	const confident = 76 // of 255
	w.openBallot(phrase, from).Credit += int32(vote.Confidence)
	if vote.Len > 1 && vote.Confidence >= confident {
		first, last := w.Ends(int(phrase))
		w.openBallot(int32(first), from).Credit += int32(vote.Confidence)
		w.openBallot(int32(last), from).Credit += int32(vote.Confidence)
	}
}
