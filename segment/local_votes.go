package segment

import (
	"math/bits"

	"hybridseg/internal/strictmath"
)

// learnFromVotes gives each phrase that a weak recogniser marked its local probability.
func (w *Window) learnFromVotes(voters int) {
	for _, p := range w.phrases() {
		p.Local = votedProbability(p.Marks[:voters], p.Occurrences) * shareOfVotes(p)
	}
}

// votedProbability returns σ(10·(v − m/2)) times the mean support, for a phrase that occurs f times.
// marks says how often each of m recognisers marked it, and v of them did at all.
func votedProbability(marks []int32, f int32) float64 {
	var v, sum float64
	for _, k := range marks {
		if k > 0 {
			v, sum = v+1, sum+support(k, f)
		}
	}
	if v == 0 {
		return 0
	}
	m := float64(len(marks))
	return sigmoid(10*(v-float64(m/2))) * sum / m
}

// support returns g(k, f) = (1 + 0.2/k)^(−f/k), for a phrase marked in k of its f occurrences.
func support(k, f int32) float64 {
	if k == 0 {
		return 0
	}
	return strictmath.Exp(-float64(f) / float64(k) * strictmath.Log(1+0.2/float64(k)))
}

// gatherVotes brings the phrases that have votes into the window. Under NER and Iter they become
// candidates wherever they occur.
func (w *Window) gatherVotes(posts []Post, method Method) {
	for i := range posts {
		post := &posts[i]
		for _, vote := range post.Votes {
			if post.Silent || method == Iter && vote.onlySeconds() {
				continue
			}
			id := w.addPhrase(post.Words[vote.Start:][:vote.Len])
			w.Phrases[id].proposed = method == NER || method == Iter
			w.cast(vote, id, post.standing())
		}
	}
}

func (w *Window) cast(vote Vote, phrase int32, from standing) {
	b := w.openBallot(phrase, from)
	for voters := vote.Voters; voters != 0; voters &= voters - 1 {
		b.Marks[bits.TrailingZeros8(voters)]++
	}
	b.Confidence += int32(vote.Confidence)
	w.credit(vote, phrase, from)
}

// noBallot is the index of counts that stay zero.
const noBallot = 0

func (w *Window) ballotOf(index int32) *Counts { return &w.ballots[index] }

// openBallot returns the votes on a phrase from posts of one standing, until the next call.
func (w *Window) openBallot(phrase int32, from standing) *Counts {
	index := &w.Phrases[phrase].ballots[from]
	if *index == noBallot {
		*index, w.ballots = int32(len(w.ballots)), append(w.ballots, Counts{})
	}
	return &w.ballots[*index]
}
