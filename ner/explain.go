package ner

import (
	"fmt"
	"math"
	"slices"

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

	Rival   *Rival // nil if no other segment could hold its first word
	Verdict Verdict
	// Type and Confidence are those of the name that it is, or is part of. For a segment that the
	// hybrid recogniser judged and that is no name, Confidence is the judge's.
	Type       string
	Confidence float64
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
	NotProposed Verdict = "not proposed" // no weak recogniser marked it, so it was not judged
	InForeign   Verdict = "other language"
)

// An Explainer is a Result that can give its reasons. It is safe for concurrent use.
type Explainer struct {
	*Result
	judged map[judgedAt]float32
	marks  map[markedIn][segment.MaxVoters]int32
}

type markedIn struct {
	part   *part
	phrase lexicon.Hash
}

type judgedAt struct {
	doc   *Analysis
	start int
}

// Explain is Recognize with the reasons kept. It takes about twice as long, and no packed posts.
func (p *Pipeline) Explain(posts []*Analysis) *Explainer {
	e := &Explainer{p.Recognize(posts), map[judgedAt]float32{}, map[markedIn][segment.MaxVoters]int32{}}
	if p.config.Recognizer == Hybrid {
		for _, c := range p.Candidates(posts) {
			part, d := e.find(c.Post)
			e.judged[judgedAt{part.docs[d].Analysis, c.Start}] = p.config.Model.Judge.Probability(c.Evidence)
		}
	}
	for _, part := range e.parts {
		e.countMarks(part)
	}
	return e
}

func (e *Explainer) countMarks(part *part) {
	for _, doc := range part.docs {
		for i := 0; i < len(doc.votes) && !doc.silent; i++ {
			vote := doc.votes[i]
			h := markedIn{part, segment.HashOf(doc.words[vote.Start:][:vote.Len])}
			marks := e.marks[h]
			for voter := range marks {
				marks[voter] += int32(vote.Voters >> voter & 1)
			}
			e.marks[h] = marks
		}
	}
}

// Explanations returns one for each of a post's Segments.
func (e *Explainer) Explanations(post int) []Explanation {
	part, d := e.find(post)
	doc, split := &part.docs[d], part.split
	rivals := newRivals(doc.Analysis, split, int(d))
	var all []Explanation
	for s := range split.Segments(int(d)) {
		x := e.describe(part, doc, s)
		x.Rival = rivals.of(s)
		e.addVerdict(&x, doc, e.Mentions(post))
		all = append(all, x)
	}
	for _, l := range doc.listings {
		x := Explanation{Span: doc.span(int(l.start), int(l.len))}
		e.addVerdict(&x, doc, e.Mentions(post))
		x.Verdict = IsListed
		all = append(all, x)
	}
	slices.SortFunc(all, func(a, b Explanation) int { return a.Start - b.Start })
	return all
}

func (e *Explainer) describe(part *part, doc *doc, s segment.Segment) Explanation {
	phrase := &part.split.Phrases[s.Phrase]
	x := Explanation{
		Span: doc.span(s.Start, s.Len), Score: s.Score,
		Stickiness: phrase.Stickiness, Length: segment.Stickiness(s.Len, 0, 0), Keyphraseness: phrase.Q(),
		Lexicon: phrase.Entry, Local: phrase.Local, Occurrences: int(phrase.Occurrences), Whole: int(phrase.Segments),
		Tagger: float64(totalProbability(doc.guessesOn(s.Start, s.Len))) / 255,
	}
	// The window keeps only the product, from which the last term follows.
	sigmoid := x.Stickiness / (2 * segment.Stickiness(s.Len, x.Keyphraseness, 0))
	x.SCP = math.Log(sigmoid / (1 - sigmoid))

	var here uint8
	if at, ok := slices.BinarySearchFunc(doc.votes, s.Start<<8|s.Len, func(v segment.Vote, place int) int {
		return (int(v.Start)<<8 | int(v.Len)) - place
	}); ok {
		here = doc.votes[at].Voters
	}
	for voter, marks := range e.marks[markedIn{part, phrase.Hash}] {
		if marked := here>>voter&1 != 0; marked || marks > 0 {
			x.Votes = append(x.Votes, Votes{voterName(voter), marked, int(marks)})
		}
	}
	return x
}

func voterName(voter int) string {
	switch uint8(1) << voter {
	case byTagger:
		return "tagger"
	case byCapitals:
		return "capitals"
	case byGazetteer:
		return "gazetteer"
	}
	return fmt.Sprint("voter ", voter-builtInVoters+1)
}

func (e *Explainer) addVerdict(x *Explanation, doc *doc, mentions []Mention) {
	probability, judged := e.judged[judgedAt{doc.Analysis, x.Start}]
	x.Confidence = float64(probability)
	at, _ := slices.BinarySearchFunc(mentions, x.Start, func(m Mention, start int) int { return m.End - 1 - start })
	switch {
	case at < len(mentions) && mentions[at].Start < x.End:
		x.Verdict, x.Type, x.Confidence = OverlapName, mentions[at].Type, mentions[at].Confidence
		if mentions[at].Span == x.Span {
			x.Verdict = IsName
		}
	case doc.foreign:
		x.Verdict = InForeign
	case judged && probability >= judgeThreshold:
		x.Verdict = Overruled
	case judged || e.pipeline.config.Recognizer != Hybrid:
		x.Verdict = Rejected
	default:
		x.Verdict = NotProposed
	}
}
