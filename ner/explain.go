package ner

import (
	"slices"
	"sync"

	"hybridseg/internal/strictmath"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/explain"
	"hybridseg/ner/internal/mention"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// An Explanation says why a segment was chosen, and what the recogniser made of it.
type Explanation struct {
	Span
	// Score is what it added to its post's split: its stickiness and, under the iter segmenter, the
	// recognisers' confidence in it. All terms are 0 for a listed name, which is never split.
	Score float64
	// Stickiness is Length · e^Keyphraseness · 2σ(SCP).
	Stickiness, Length, Keyphraseness, SCP float64

	Lexicon     lexicon.Entry
	Local       float64 // its probability by the window's evidence
	Occurrences int     // in the window, not counting repeats of a post
	Whole       int     // those that came out as one segment
	Votes       []Votes
	Tagger      float64 // the tagger's probability that it is a name in this post

	// Rounds tells how the first round split its words, and each later one that changed that. It is
	// empty if feedback changed nothing here.
	Rounds []Round
	// FedBack are the names in it that the judge took only for having accepted them elsewhere.
	FedBack []Span

	Rival   *Rival // nil if no other segment could hold its first word
	Verdict Verdict
	// Type and Confidence are those of the name that it is, or is part of. For a segment that the
	// hybrid recogniser judged and that is no name, Confidence is the judge's.
	Type       string
	Confidence float64
}

// A Round is the segments that held some words in one split of the window, counted from 1.
type Round struct {
	Number   int
	Segments []Span
}

// A Rival is the best split of a post that lacks one of its chosen segments.
type Rival struct {
	Segments []Span  // those that differ from the chosen split
	Margin   float64 // by which the post's score would be lower
}

// Votes tells how one weak recogniser marked a phrase.
type Votes struct {
	Voter    string `json:"voter"`
	Here     bool   `json:"here"`
	InWindow int    `json:"in_window"`
}

// A Verdict is the recogniser's decision on a segment.
type Verdict string

// The verdicts.
const (
	IsName      Verdict = "name"
	IsListed    Verdict = "listed name"
	OverlapName Verdict = "overlaps a name"
	Rejected    Verdict = "rejected"
	Overruled   Verdict = "overruled"    // the judge accepted it, and a later rule did not
	NotProposed Verdict = "not proposed" // the recognisers gave it too little chance to be judged
	InForeign   Verdict = "other language"
)

// An Explainer is a Result that can give its reasons. It is safe for concurrent use.
type Explainer struct {
	*Result
	reasons map[*part]*reasons
}

// reasons are those of one part.
type reasons struct {
	window    *mention.Window
	uses      map[lexicon.Hash]explain.Use
	decisions map[tokenOf]decision // nil if the recogniser has no judge
}

// A tokenOf is the token of a post at which a candidate starts.
type tokenOf struct {
	post  *mention.Post
	start int
}

type decision struct {
	confidence float32
	accepted   bool
}

// Explain is Recognize with the reasons kept. It takes about twice as long.
func (p *Pipeline) Explain(posts []*Analysis) *Explainer {
	e := &Explainer{reasons: map[*part]*reasons{}}
	var turn sync.Mutex
	e.Result = p.recognize([]*Group{NewGroup(posts)}, nil, func(part *part, w *mention.Window) {
		part.segments = mention.SegmentSpans(w)
		r := &reasons{window: w, uses: explain.Uses(w)}
		if p.recognizer.NeedsJudge {
			r.decisions = map[tokenOf]decision{}
			for m, accepted := range mention.Decisions(w) {
				r.decisions[tokenOf{m.Post, m.Start}] = decision{m.Confidence, accepted}
			}
		}
		turn.Lock()
		defer turn.Unlock()
		e.reasons[part] = r
	})
	return e
}

// Explanations returns one for each of a post's Segments.
func (e *Explainer) Explanations(post int) []Explanation {
	part, text := e.locate(post)
	r, mentions := e.reasons[e.parts[part]], e.Mentions(post)
	p, rivals := &r.window.Posts[text], explain.NewRivals(r.window, int(text))
	history, fedBack := explain.NewHistory(r.window, int(text)), mention.FedBack(r.window, int(text))
	var all []Explanation
	for _, s := range r.window.Split.AppendSegments(nil, int(text)) {
		x := r.describe(p, s)
		if runs, margin := rivals.Of(s); runs != nil {
			x.Rival = &Rival{spansOf(p, runs), margin}
		}
		for _, change := range history.Of(mention.RunOf(s)) {
			x.Rounds = append(x.Rounds, Round{change.Round, spansOf(p, change.Runs)})
		}
		for _, run := range fedBack {
			if run.Overlaps(mention.RunOf(s)) {
				x.FedBack = append(x.FedBack, Span(p.Span(run)))
			}
		}
		r.addVerdict(&x, tokenOf{p, s.Start}, mentions)
		all = append(all, x)
	}
	for _, listing := range p.Listings {
		x := Explanation{Span: Span(p.Span(listing.Run))}
		r.addVerdict(&x, tokenOf{p, listing.Start}, mentions)
		x.Verdict = IsListed
		all = append(all, x)
	}
	slices.SortFunc(all, func(a, b Explanation) int { return a.Start - b.Start })
	return all
}

func spansOf(post *mention.Post, runs []analysis.Run) (spans []Span) {
	for _, run := range runs {
		spans = append(spans, Span(post.Span(run)))
	}
	return spans
}

func (r *reasons) describe(post *mention.Post, s segment.Segment) Explanation {
	run := mention.RunOf(s)
	entry, use := r.window.Lexicon.Entry(post.Hash(run), s.Len), r.uses[post.Hash(run)]
	x := Explanation{
		Span: Span(post.Span(run)), Score: s.Score(),
		Stickiness: explain.Stickiness(r.window, post, s), Length: segment.Stickiness(s.Len, 1, 0), Keyphraseness: entry.Q(),
		Lexicon: entry, Local: r.window.Split.Phrases[s.Phrase].Local, Occurrences: use.Occurrences, Whole: use.Whole,
		Tagger: float64(post.Guesses.On(run).Total()) / analysis.Certain,
	}
	// The window keeps only the product, from which the last term follows. Rounding may leave it at its bound.
	sigmoid := min(x.Stickiness/(2*segment.Stickiness(s.Len, entry.Prior(), 0)), 1-1e-9)
	x.SCP = strictmath.Log(sigmoid / (1 - sigmoid))

	voters := post.VotersOn(run)
	for voter, marks := range use.Marks {
		if here := voters>>voter&1 != 0; here || marks > 0 {
			x.Votes = append(x.Votes, Votes{analysis.VoterName(voter), here, marks})
		}
	}
	return x
}

func (r *reasons) addVerdict(x *Explanation, first tokenOf, mentions []Mention) {
	decision, judged := r.decisions[first]
	x.Confidence = float64(decision.confidence)
	at, _ := slices.BinarySearchFunc(mentions, x.Start, func(m Mention, start int) int { return m.End - 1 - start })
	switch {
	case at < len(mentions) && mentions[at].Start < x.End:
		x.Verdict, x.Type, x.Confidence = OverlapName, mentions[at].Type, mentions[at].Confidence
		if mentions[at].Span == x.Span {
			x.Verdict = IsName
		}
	case first.post.Foreign:
		x.Verdict = InForeign
	case decision.accepted:
		x.Verdict = Overruled
	case judged || r.decisions == nil || first.post.OtherLanguage:
		x.Verdict = Rejected
	default:
		x.Verdict = NotProposed
	}
}
