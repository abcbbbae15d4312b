package explain

import (
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/mention"
	"hybridseg/segment"
)

// Rivals finds the best splits of a post that lack one of its chosen segments. The best split through
// a candidate joins the best way to its start and the best way on from its end.
type Rivals struct {
	candidates [][]segment.Segment // that hold each token
	to, from   []route             // for each cut
	chosenCut  []bool
}

type route struct {
	score float64
	len   int // of its segment next to the cut; 0 for a token that is in none
}

// NewRivals takes the index of one of a window's Posts.
func NewRivals(w *mention.Window, post int) *Rivals {
	n := len(w.Posts[post].Tokens)
	r := &Rivals{make([][]segment.Segment, n), make([]route, n+1), make([]route, n+1), slices.Repeat([]bool{true}, n+1)}
	for _, c := range w.Split.Candidates(post) {
		for i := range c.Len {
			r.candidates[c.Start+i] = append(r.candidates[c.Start+i], c)
		}
	}
	for _, s := range w.Split.AppendSegments(nil, post) {
		clear(r.chosenCut[s.Start+1 : s.Start+s.Len])
	}
	for i := range n {
		r.to[i+1].score = r.to[i].score
		for _, c := range r.candidates[i] {
			if score := r.to[c.Start].score + float64(c.Score()); c.Start+c.Len == i+1 && score >= r.to[i+1].score {
				r.to[i+1] = route{score, c.Len}
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		r.from[i].score = r.from[i+1].score
		for _, c := range r.candidates[i] {
			if score := float64(c.Score()) + r.from[c.Start+c.Len].score; c.Start == i && score >= r.from[i].score {
				r.from[i] = route{score, c.Len}
			}
		}
	}
	return r
}

// Of returns the segments in which a chosen segment's rival differs, if it has one, and by how much
// the post's score would be lower. Every other split has another segment on its first token.
func (r *Rivals) Of(chosen segment.Segment) (runs []analysis.Run, margin float64) {
	const reach = 4 // segments shown to each side: in a chant, two splits may never meet again
	var best segment.Segment
	bestScore := -1.0
	for _, c := range r.candidates[chosen.Start] {
		if score := r.to[c.Start].score + float64(c.Score()) + r.from[c.Start+c.Len].score; c != chosen && score > bestScore {
			best, bestScore = c, score
		}
	}
	if best.Len == 0 {
		return nil, 0
	}
	runs = []analysis.Run{mention.RunOf(best)}
	for at := best.Start; !r.chosenCut[at] && len(runs) <= reach; at -= r.to[at].len {
		runs = append(runs, analysis.Run{Start: at - r.to[at].len, Len: r.to[at].len})
	}
	slices.Reverse(runs)
	for at := best.Start + best.Len; !r.chosenCut[at] && len(runs) <= 2*reach; at += r.from[at].len {
		runs = append(runs, analysis.Run{Start: at, Len: r.from[at].len})
	}
	return runs, max(0, r.from[0].score-bestScore)
}
