package mention

import (
	"cmp"
	"slices"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/analysis"
	"hybridseg/segment"
	"hybridseg/segment/token"
)

// contentful returns the segments that could name something. Without this filter stop words, which
// share a post with everything, would lead every ranking.
func contentful(w *Window) []Candidate {
	isPlain := func(t analysis.Token) bool {
		return t.Kind != token.Word || t.Capitalised.Or(1) < 0.3 || t.End-t.Start < 2
	}
	return gatherCandidates(w, func(post *Post, s segment.Segment) bool {
		return !isPlain(post.Tokens[s.Start]) && !isPlain(post.Tokens[s.Start+s.Len-1]) &&
			w.Lexicon.Entry(post.Hash(RunOf(s)), s.Len).Capitalised.Or(1) > 0.8
	})
}

// prior is e^Q, where Q is the name's keyphraseness.
func (n *Name) prior() float64 { return strictmath.Exp(n.Q()) }

// keepBest takes a share of the candidates, by their names' scores times e^Q. A confidence here is
// only a rank: 1 for the best name, falling to a half.
func keepBest(w *Window, candidates []Candidate, scores []float64, share float64) Mentions {
	for i, n := range w.names.all {
		scores[i] *= n.prior()
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(scores[b.Name.index], scores[a.Name.index]), cmp.Compare(a.Name.Hash, b.Name.Hash))
	})
	mentions, quota := w.noMentions(), share*float64(len(candidates))
	var confidence float32
	for i, c := range candidates {
		if i == 0 || c.Name != candidates[i-1].Name {
			if float64(i) >= quota || scores[c.Name.index] == 0 {
				break
			}
			confidence = float32(1 - float64(float64(i)/quota/2))
		}
		likeliest, _ := typeOf(w.Knowledge, &c)
		mentions.add(Mention{c, likeliest, confidence})
	}
	return mentions
}
