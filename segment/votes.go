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

const (
	votedWeight = 0.5 // λ
	// wordShare is how much of its votes a single word keeps. With all of them, "Diego" and "Costa"
	// together would outscore "Diego Costa".
	wordShare = 0.1
)

// gatherVotes fills the ballots. With propose, their phrases become candidates everywhere.
func (w *Window) gatherVotes(posts []Post, propose bool) {
	w.ballots = append(w.ballots, ballot{}) // so that 0 means none
	for _, post := range posts {
		if post.Silent {
			continue
		}
		for _, vote := range post.Votes {
			words := post.Words[vote.Start:][:vote.Len]
			id := w.intern(HashOf(words), words)
			p := &w.Phrases[id]
			p.backing += int32(max(vote.Confidence, min(vote.Voters, 1)*bareMark))
			if vote.Confidence >= confident && vote.Len > 1 {
				first, last := w.Ends(int(id))
				w.Phrases[first].backing += int32(vote.Confidence)
				w.Phrases[last].backing += int32(vote.Confidence)
			}
			if p.ballot == 0 {
				if propose {
					w.propose(id)
				}
				p.ballot = int32(len(w.ballots))
				w.ballots = append(w.ballots, ballot{phrase: id})
			}
			b := &w.ballots[p.ballot]
			b.confidence += int64(vote.Confidence)
			for voters := vote.Voters; voters != 0; voters &= voters - 1 {
				b.marks[bits.TrailingZeros8(voters)]++
			}
		}
	}
	w.ballots = w.ballots[1:]
}

// Confidences, of 255.
const (
	confident = 76
	bareMark  = 25 // stands for that of a recogniser which gives none
)

func (w *Window) learnVotes(voters int) {
	w.lambda = votedWeight
	marks := make([]int, voters)
	for _, b := range w.ballots {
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

const (
	// secondedWeight keeps a phrase whole, against the sum of its words, if a second recogniser marks it.
	secondedWeight = 4
	maxRounds      = 5
	settled        = 0.002 // bits of divergence between two rounds' counts
)

// feedBack makes each round's segments the next round's evidence. A phrase gains as far as it came
// out whole and recognisers were sure of it. Single words keep their votes: fed back, they would
// tear every longer name apart.
func (w *Window) feedBack(posts []Post) {
	before, after := make([]int, len(w.ballots)), make([]int, len(w.ballots))
	for w.Rounds < maxRounds {
		for i, b := range w.ballots {
			p := &w.Phrases[b.phrase]
			before[i] = int(p.Segments)
			p.sureness = float64(b.confidence) / 255 / float64(p.Occurrences)
			if p.Len > 1 {
				local := p.sureness * Support(int(p.Segments), int(p.Occurrences))
				p.Local, p.stuck = local, local == p.Local
				if slices.Max(b.marks[1:]) > 0 {
					p.sureness *= secondedWeight
				}
			}
			w.updatePull(b.phrase)
		}
		w.split(posts)
		w.Rounds++
		for i, b := range w.ballots {
			after[i] = int(w.Phrases[b.phrase].Segments)
		}
		if Divergence(before, after) < settled {
			return
		}
	}
}
