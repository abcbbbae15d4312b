package segment

import (
	"math/bits"
	"slices"
)

// A ballot gathers the votes on one phrase.
type ballot struct {
	phrase     int32
	marks      [MaxVoters]int32
	confidence int64
}

// wordShare is how much of its votes a single word keeps. With all of them, "Diego" and "Costa"
// together would outscore "Diego Costa".
const wordShare = 0.1

// gatherVotes fills the ballots. Under NER and Iter their phrases become candidates everywhere.
func (w *Window) gatherVotes(posts []Post, method Method) {
	for i := range posts {
		post, next := &posts[i], &posts[min(i+1, len(posts)-1)]
		w.coming = w.coming[:0]
		for _, vote := range next.Votes {
			w.coming = append(w.coming, uint(HashOf(next.Words[vote.Start:][:vote.Len])))
		}
		w.index.Prefetch(w.coming)
		for _, vote := range post.Votes {
			if post.Silent || method == Iter && vote.onlySeconds() {
				continue
			}
			words := post.Words[vote.Start:][:vote.Len]
			id := w.intern(HashOf(words), words)
			w.cast(vote, id)
			w.Phrases[id].Proposed = method == NER || method == Iter
		}
	}
}

// onlySeconds reports whether a vote is one that Iter counts only for a phrase that others bring
// in. Feedback would leave nothing of a phrase in which no recogniser has any confidence.
func (v Vote) onlySeconds() bool { return v.Confidence == 0 }

func (w *Window) cast(vote Vote, id int32) {
	const confident = 76 // of 255
	p := &w.Phrases[id]
	if p.backing += int32(vote.Confidence); vote.Confidence >= confident && vote.Len > 1 {
		first, last := w.Ends(int(id))
		w.Phrases[first].backing += int32(vote.Confidence)
		w.Phrases[last].backing += int32(vote.Confidence)
	}
	if p.ballot == 0 {
		w.ballots = append(w.ballots, ballot{phrase: id})
		p.ballot = int32(len(w.ballots))
	}
	b := &w.ballots[p.ballot-1]
	b.confidence += int64(vote.Confidence)
	for voters := vote.Voters; voters != 0; voters &= voters - 1 {
		b.marks[bits.TrailingZeros8(voters)]++
	}
}

func (w *Window) learnVotes(voters int) {
	marks := make([]int, voters)
	for i := range w.ballots {
		b := &w.ballots[i]
		for voter := range marks {
			marks[voter] = int(b.marks[voter])
		}
		p := &w.Phrases[b.phrase]
		p.Local = VotedProbability(marks, int(p.Occurrences))
		if p.Len == 1 {
			p.Local *= wordShare
		}
	}
}

// Once each word is a known name, stickiness alone cannot tell "Donald Trump" from "Trump Putin".
// So under Iter a segment also scores for a recogniser's confidence in it.
const (
	confidenceWeight = 6 // in this post
	surenessWeight   = 6 // over the whole window

	// These scale the second, to keep a name whole against the sum of its words.
	wordWeight     = 0.3
	secondedWeight = 6 // for a phrase that a second recogniser marks
)

func (b *ballot) meanConfidence(p *Phrase) float64 {
	return float64(b.confidence) / 255 / float64(p.Occurrences)
}

func (w *Window) learnSureness() {
	for i := range w.ballots {
		b := &w.ballots[i]
		p := &w.Phrases[b.phrase]
		if p.sureness = float32(b.meanConfidence(p)); p.Len == 1 {
			p.sureness *= wordWeight
		} else if slices.Max(b.marks[1:]) > 0 {
			p.sureness *= secondedWeight
		}
	}
}

const (
	maxRounds = 5
	settled   = 0.002 // bits of divergence between two rounds' counts
)

// feedBack makes each round's segments the next round's evidence. A phrase gains as far as it came
// out whole and recognisers were sure of it. Single words keep their votes: fed back, they would
// tear every longer name apart.
func (w *Window) feedBack() {
	w.ballots = slices.DeleteFunc(w.ballots, func(b ballot) bool { return w.Phrases[b.phrase].Len == 1 })
	before, after := make([]int, len(w.ballots)), make([]int, len(w.ballots))
	for w.Rounds < maxRounds {
		for i := range w.ballots {
			b := &w.ballots[i]
			p := &w.Phrases[b.phrase]
			before[i] = int(w.counts[b.phrase])
			local := b.meanConfidence(p) * Support(before[i], int(p.Occurrences))
			p.Local, p.stuck = local, local == p.Local
		}
		w.restick()
		w.choose()
		w.Rounds++
		for i := range w.ballots {
			after[i] = int(w.counts[w.ballots[i].phrase])
		}
		if Divergence(before, after) < settled {
			return
		}
	}
}
