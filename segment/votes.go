package segment

// A ballot gathers the votes on one phrase.
type ballot struct {
	phrase     int32
	marks      [MaxVoters]int32
	confidence int64
}

const votedWeight = 0.5 // λ

func (w *Window) proposeVoted(posts []Post) {
	w.ballots = append(w.ballots, ballot{}) // so that 0 means none
	for _, post := range posts {
		if post.Silent {
			continue
		}
		for _, vote := range post.Votes {
			id := w.propose(post.Words[vote.Start:][:vote.Len])
			p := &w.Phrases[id]
			if p.ballot == 0 {
				p.ballot = int32(len(w.ballots))
				w.ballots = append(w.ballots, ballot{phrase: id})
			}
			b := &w.ballots[p.ballot]
			b.confidence += int64(vote.Confidence)
			for voter := range MaxVoters {
				b.marks[voter] += int32(vote.Voters >> voter & 1)
			}
		}
	}
	w.ballots = w.ballots[1:]
}

func (w *Window) learnVotes(voters int) {
	w.lambda = votedWeight
	marks := make([]int, voters)
	for _, b := range w.ballots {
		for voter := range marks {
			marks[voter] = int(b.marks[voter])
		}
		p := &w.Phrases[b.phrase]
		p.Local = VotedProbability(marks, int(p.Occurrences))
	}
}

const (
	maxRounds = 5
	settled   = 0.002 // bits of divergence between two rounds' counts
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
				p.Local = p.sureness * Support(int(p.Segments), int(p.Occurrences))
			}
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
