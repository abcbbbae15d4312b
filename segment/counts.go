package segment

import (
	"iter"

	"hybridseg/segment/lexicon"
)

// Counts are all that posts say of a phrase. Those of two sets of posts add up, so a stream need not
// split its whole window again for each few posts: see Window.Rest. That is our addition.
type Counts struct {
	Occurrences int32 // in posts that are not silent
	Segments    int32 // the occurrences that came out as a segment
	Confidence  int32 // the sum of its votes'
	Credit      int32 // the sum behind MeanVote
	Marks       [MaxVoters]int32
}

// A standing says what a post's words and votes count toward.
type standing uint8

const (
	fresh  standing = iota
	heard           // what the rest of the window should have counted already
	silent          // nothing
	standings
)

func (p *Post) standing() standing {
	switch {
	case p.Silent:
		return silent
	case p.Heard:
		return heard
	}
	return fresh
}

// total returns a count for the whole window. Heard posts matter only where the rest has forgotten them.
func total(fresh, heard, rest int32) int32 { return fresh + max(heard, rest) }

// addUpVotes sets each phrase's votes, and its occurrences, to those of the whole window.
func (w *Window) addUpVotes() {
	for id, p := range w.phrases() {
		f, h, r := w.ballotOf(p.ballots[fresh]), w.ballotOf(p.ballots[heard]), w.ballotOf(p.rest)
		p.found = w.counts[fresh][id]
		p.Occurrences = total(p.found, w.counts[heard][id], r.Occurrences)
		p.Confidence, p.Credit = total(f.Confidence, h.Confidence, r.Confidence), total(f.Credit, h.Credit, r.Credit)
		for voter := range p.Marks {
			p.Marks[voter] = total(f.Marks[voter], h.Marks[voter], r.Marks[voter])
		}
	}
}

// addUpSegments sets how often each phrase is in the best splits of the whole window.
func (w *Window) addUpSegments() {
	w.countSegments()
	for id, p := range w.phrases() {
		p.Segments = total(w.counts[fresh][id], w.counts[heard][id], w.ballotOf(p.rest).Segments)
	}
}

// Added yields what the posts of the last Split add to the counts of the rest of their window.
func (w *Window) Added() iter.Seq2[lexicon.Hash, Counts] {
	return func(yield func(lexicon.Hash, Counts) bool) {
		for id, p := range w.phrases() {
			added := *w.ballotOf(p.ballots[fresh])
			added.Occurrences, added.Segments = p.found, w.counts[fresh][id]
			if added != (Counts{}) && !yield(p.Hash, added) {
				return
			}
		}
	}
}

// recall brings in the posts' phrases that the rest of the window has counted.
func (w *Window) recall(posts []Post, method Method) {
	for i := range posts {
		words := posts[i].Words
		for start := range words {
			var h lexicon.Hash
			for end := start; end < len(words) && end-start < lexicon.MaxWords && words[end].Hash != 0 && (end == start || words[end].Joins); end++ {
				h = h.Then(words[end].Hash)
				if w.Phrases[w.findPhrase(h)].rest != noBallot {
					continue
				}
				counts, known := w.Rest(h)
				if !known {
					break // what it has of a phrase, it has of its parts
				}
				p := &w.Phrases[w.addPhrase(words[start:end+1])]
				p.rest, w.ballots = int32(len(w.ballots)), append(w.ballots, counts)
				p.proposed = p.proposed || method.proposes(&counts)
			}
		}
	}
}

// proposes reports whether such counts make a phrase a candidate wherever it occurs.
func (m Method) proposes(c *Counts) bool {
	switch m {
	case NGram:
		return c.Occurrences > 1
	case NER:
		return c.voted()
	case Iter:
		return c.voted() || c.Segments > 0
	}
	return false
}

func (c *Counts) voted() bool { return c.Confidence > 0 || c.Marks != [MaxVoters]int32{} }
