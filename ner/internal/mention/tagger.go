package mention

import (
	"cmp"
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/segment"
	"hybridseg/segment/token"
)

// Tagger is the recogniser that reads each post alone, and has no use for segments.
type Tagger struct{}

// Recognize takes the tagger's likely spans.
func (Tagger) Recognize(w *Window) Mentions {
	mentions := w.noMentions()
	for i := range w.Posts {
		mentions[i], _ = likeliestSpans(w, &w.Posts[i], alone)
	}
	return mentions
}

// A weighing turns the tagger's probability for a run into the one to go by.
type weighing func(*Post, analysis.Run, analysis.Probability) analysis.Probability

func alone(_ *Post, _ analysis.Run, own analysis.Probability) analysis.Probability { return own }

// likeliestSpans returns those of a post's likely spans that overlap no likelier one and none of the
// user's names, and the tokens that are then taken.
func likeliestSpans(w *Window, post *Post, weigh weighing) (chosen []Mention, taken takenTokens) {
	var likely []Mention
	for run, guesses := range post.Guesses.ByRun() {
		if probability := weigh(post, run, guesses.Total()); post.isLikelyName(run, probability) {
			best := slices.MaxFunc(guesses, func(a, b analysis.Guess) int { return cmp.Compare(a.Probability, b.Probability) })
			likely = append(likely, Mention{Candidate{Post: post, Run: run}, best.Type, fraction(probability)})
		}
	}
	slices.SortStableFunc(likely, func(a, b Mention) int { return cmp.Compare(b.Confidence, a.Confidence) })
	taken = make(takenTokens, len(post.Tokens))
	for _, listing := range post.Listings {
		taken.take(listing.Run)
	}
	for _, m := range likely {
		if taken.isFree(m.Run) {
			taken.take(m.Run)
			m.Name = w.names.nameOf(&m.Candidate)
			chosen = append(chosen, m)
		}
	}
	return chosen, taken
}

// isLikelyName reports whether the tagger alone takes a run for a name, which starts and ends with a
// word. In a user's tag set it may also have a sign at either end, as "$250" does.
func (p *Post) isLikelyName(r analysis.Run, probability analysis.Probability) bool {
	var least analysis.Probability = 102 // 0.4
	if p.SmallTagger {
		least = 71 // 0.28: having learned from few posts, it is too shy of new names
	}
	isEdge := func(i int) bool { return p.Words[i].Hash != 0 || p.SmallTagger && p.Tokens[i].Kind == token.Punct }
	return probability >= least && isEdge(r.Start) && isEdge(r.End()-1) &&
		slices.ContainsFunc(p.Words[r.Start:r.End()], func(w segment.Word) bool { return w.Hash != 0 })
}

// takenTokens says of each token of a post whether a mention holds it.
type takenTokens []bool

func (t takenTokens) isFree(r analysis.Run) bool { return !slices.Contains(t[r.Start:r.End()], true) }

func (t takenTokens) take(r analysis.Run) {
	for i := r.Start; i < r.End(); i++ {
		t[i] = true
	}
}
