package ner

import (
	"slices"

	"hybridseg/segment"
)

// A Rival is the best split of a post that lacks one of its chosen segments.
type Rival struct {
	Segments []Span  // those that differ from the chosen split
	Margin   float64 // by which the post's score would be lower
}

// rivals finds a post's Rivals. The best split through a candidate joins the best way to its start
// and the best way on from its end.
type rivals struct {
	post       *details
	candidates [][]segment.Segment // that hold each token
	to, from   []route             // for each cut
	chosenCut  []bool
}

type route struct {
	score float64
	len   int // of its segment next to the cut; 0 for a token that is in none
}

func newRivals(post *details, split *segment.Window, d int) *rivals {
	n := len(post.units)
	r := &rivals{post, make([][]segment.Segment, n), make([]route, n+1), make([]route, n+1), slices.Repeat([]bool{true}, n+1)}
	for _, c := range split.Candidates(d) {
		for i := range c.Len {
			r.candidates[c.Start+i] = append(r.candidates[c.Start+i], c)
		}
	}
	for _, s := range split.AppendSegments(nil, d) {
		clear(r.chosenCut[s.Start+1 : s.Start+s.Len])
	}
	for i := range n {
		r.to[i+1].score = r.to[i].score
		for _, c := range r.candidates[i] {
			if score := r.to[c.Start].score + c.Score(); c.Start+c.Len == i+1 && score >= r.to[i+1].score {
				r.to[i+1] = route{score, c.Len}
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		r.from[i].score = r.from[i+1].score
		for _, c := range r.candidates[i] {
			if score := c.Score() + r.from[c.Start+c.Len].score; c.Start == i && score >= r.from[i].score {
				r.from[i] = route{score, c.Len}
			}
		}
	}
	return r
}

// of returns a chosen segment's rival, or nil. Every other split has another segment on its first token.
func (r *rivals) of(chosen segment.Segment) *Rival {
	const reach = 4 // segments shown to each side: in a chant, two splits may never meet again
	var best segment.Segment
	bestScore := -1.0
	for _, c := range r.candidates[chosen.Start] {
		if score := r.to[c.Start].score + c.Score() + r.from[c.Start+c.Len].score; c != chosen && score > bestScore {
			best, bestScore = c, score
		}
	}
	if best.Len == 0 {
		return nil
	}
	spans := []Span{r.post.span(best.Start, best.Len)}
	for at := best.Start; !r.chosenCut[at] && len(spans) <= reach; at -= r.to[at].len {
		spans = append(spans, r.post.span(at-r.to[at].len, r.to[at].len))
	}
	slices.Reverse(spans)
	for at := best.Start + best.Len; !r.chosenCut[at] && len(spans) <= 2*reach; at += r.from[at].len {
		spans = append(spans, r.post.span(at, r.from[at].len))
	}
	return &Rival{spans, max(0, r.from[0].score-bestScore)}
}
