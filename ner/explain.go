package ner

import (
	"fmt"
	"math"
	"slices"
	"sync"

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
	NotProposed Verdict = "not proposed" // the recognisers gave it too little chance to be judged
	InForeign   Verdict = "other language"
)

// An Explainer is a Result that can give its reasons. It is safe for concurrent use.
type Explainer struct {
	*Result
	windows map[*part]keptWindow
}

type keptWindow struct {
	*window
	uses   map[lexicon.Hash]use // of every phrase that could be a segment
	judged map[judgedAt]judgement
}

type use struct {
	occurrences, whole int
	marks              [segment.MaxVoters]int32
}

type judgedAt struct {
	doc   *doc
	start int
}

type judgement struct {
	confidence float32
	accepted   bool
}

// Explain is Recognize with the reasons kept. It takes about twice as long.
func (p *Pipeline) Explain(posts []*Analysis) *Explainer {
	e := &Explainer{windows: map[*part]keptWindow{}}
	var turn sync.Mutex
	e.Result = p.recognize([]*Group{NewGroup(posts)}, func(w *window) {
		w.keepSegments()
		kept := keptWindow{w, w.countUses(), w.judgeAll()}
		turn.Lock()
		defer turn.Unlock()
		e.windows[w.part] = kept
	})
	return e
}

// judgeAll returns the judge's view of every candidate, even those that were dropped unjudged.
func (w *window) judgeAll() map[judgedAt]judgement {
	if w.config.Recognizer != Hybrid {
		return nil
	}
	judged := map[judgedAt]judgement{}
	var inputs [evidenceSize]float32
	for _, p := range w.placed {
		doc := &w.docs[p.doc]
		f, accepted := w.judge(&inputs, p)
		judged[judgedAt{doc, int(doc.units[p.start].start)}] = judgement{f.confidence, accepted}
	}
	return judged
}

func (w *window) countUses() map[lexicon.Hash]use {
	uses := map[lexicon.Hash]use{}
	for d := range w.docs {
		doc := &w.docs[d]
		if doc.silent {
			continue
		}
		count := func(start, length int, add func(*use)) {
			h := segment.HashOf(doc.words[start:][:length])
			u := uses[h]
			add(&u)
			uses[h] = u
		}
		for _, s := range w.split.Candidates(d) {
			count(s.Start, s.Len, func(u *use) { u.occurrences++ })
		}
		for _, s := range w.segmentsOf(d) {
			count(s.Start, s.Len, func(u *use) { u.whole++ })
		}
		for _, vote := range doc.votes {
			count(int(vote.Start), int(vote.Len), func(u *use) {
				for voter := range u.marks {
					u.marks[voter] += int32(vote.Voters >> voter & 1)
				}
			})
		}
	}
	return uses
}

// Explanations returns one for each of a post's Segments.
func (e *Explainer) Explanations(post int) []Explanation {
	share, d := e.find(post)
	w := e.windows[share.part]
	doc, mentions := &w.docs[d], e.Mentions(post)
	rivals := newRivals(&doc.details, &w.split, int(d))
	var all []Explanation
	for _, s := range w.split.AppendSegments(nil, int(d)) {
		x := w.describe(doc, s)
		x.Rival = rivals.of(s)
		w.addVerdict(&x, doc, mentions)
		all = append(all, x)
	}
	for _, l := range doc.listings {
		x := Explanation{Span: doc.span(int(l.start), int(l.len))}
		w.addVerdict(&x, doc, mentions)
		x.Verdict = IsListed
		all = append(all, x)
	}
	slices.SortFunc(all, func(a, b Explanation) int { return a.Start - b.Start })
	return all
}

func (w keptWindow) describe(doc *doc, s segment.Segment) Explanation {
	phrase, entry, used := &w.split.Phrases[s.Phrase], w.entryOf(doc, s), w.uses[segment.HashOf(doc.words[s.Start:][:s.Len])]
	x := Explanation{
		Span: doc.span(s.Start, s.Len), Score: s.Score(),
		Stickiness: phrase.Stickiness, Length: segment.Stickiness(s.Len, 1, 0), Keyphraseness: entry.Q(),
		Lexicon: entry, Local: phrase.Local, Occurrences: used.occurrences, Whole: used.whole,
		Tagger: float64(totalProbability(doc.guessesOn(s.Start, s.Len))) / 255,
	}
	if s.Phrase == segment.NoPhrase {
		x.Stickiness = doc.lexicalStickiness(s)
	}
	// The window keeps only the product, from which the last term follows. Rounding may leave it at its bound.
	sigmoid := min(x.Stickiness/(2*segment.Stickiness(s.Len, entry.Prior(), 0)), 1-1e-9)
	x.SCP = math.Log(sigmoid / (1 - sigmoid))

	var here uint8
	if at, ok := slices.BinarySearchFunc(doc.votes, s, func(v segment.Vote, s segment.Segment) int {
		return segment.CompareRuns(v.Start, v.Len, int32(s.Start), uint8(s.Len))
	}); ok {
		here = doc.votes[at].Voters
	}
	for voter, marks := range used.marks {
		if marked := here>>voter&1 != 0; marked || marks > 0 {
			x.Votes = append(x.Votes, Votes{voterName(voter), marked, int(marks)})
		}
	}
	return x
}

func (d *details) lexicalStickiness(s segment.Segment) float64 {
	if at, ok := slices.BinarySearchFunc(d.known, s, func(k segment.Known, s segment.Segment) int {
		return segment.CompareRuns(k.Start, k.Len, int32(s.Start), uint8(s.Len))
	}); ok {
		return float64(d.known[at].Stickiness.Value())
	}
	return float64(d.words[s.Start].Stickiness.Value())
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

func (w keptWindow) addVerdict(x *Explanation, doc *doc, mentions []Mention) {
	j, judged := w.judged[judgedAt{doc, x.Start}]
	x.Confidence = float64(j.confidence)
	at, _ := slices.BinarySearchFunc(mentions, x.Start, func(m Mention, start int) int { return m.End - 1 - start })
	switch {
	case at < len(mentions) && mentions[at].Start < x.End:
		x.Verdict, x.Type, x.Confidence = OverlapName, mentions[at].Type, mentions[at].Confidence
		if mentions[at].Span == x.Span {
			x.Verdict = IsName
		}
	case doc.foreign:
		x.Verdict = InForeign
	case j.accepted:
		x.Verdict = Overruled
	case judged || w.config.Recognizer != Hybrid:
		x.Verdict = Rejected
	default:
		x.Verdict = NotProposed
	}
}
