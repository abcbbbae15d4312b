package ner

import (
	"hybridseg/segment"
	"hybridseg/segment/token"
)

// The probabilities from which a segment, or a span of the tagger alone, is a name. Both were
// chosen on development data.
const (
	judgeThreshold  = 0.3
	taggerThreshold = 71 // of 255
)

// recognizeByJudge takes the segments that the model's judge finds likely enough.
func (w *window) recognizeByJudge() {
	var inputs [evidenceSize]float32
	candidates := w.candidates()
	w.found = make([]finding, 0, len(candidates))
	for _, p := range candidates {
		if w.names[p.name].isCode() {
			continue
		}
		kind := w.typeAt(p)
		if confidence := w.config.Model.Judge.Probability(w.evidence(&inputs, p, kind)); confidence >= judgeThreshold {
			w.found = append(w.found, finding{p, kind, confidence})
		}
	}
}

// A Candidate is a segment that the hybrid recogniser judges, as its training needs to see it.
type Candidate struct {
	Post int
	Span
	Type     string
	Evidence []float32
}

// Candidates returns the segments of a window that would be judged. It needs no judge.
func (p *Pipeline) Candidates(posts []*Analysis) []Candidate {
	parts, homes := cutIntoParts(posts)
	var candidates []Candidate
	for number, part := range parts {
		w := p.newWindow(part)
		postOf := make([]int, len(w.docs))
		for post, home := range homes {
			if int(home.part) == number {
				postOf[part.docOf[home.index]] = post
			}
		}
		for _, at := range w.candidates() {
			span, kind := w.docs[at.doc].span(int(at.start), int(at.len)), w.typeAt(at)
			candidates = append(candidates, Candidate{postOf[at.doc], span, p.types[kind], w.evidence(new([evidenceSize]float32), at, kind)})
		}
	}
	return candidates
}

// candidates returns and tallies the hashtags, and the segments that stand a chance by their own
// post or by the window's votes. In a large window nearly every word has been voted for somewhere.
func (w *window) candidates() []place {
	const leastInside, leastBacking = 25, 0.04
	backed := make([]bool, len(w.split.Phrases))
	for i := range backed {
		backed[i] = w.split.Phrases[i].Backing() >= leastBacking
	}
	places := w.places(func(doc *doc, s segment.Segment) bool {
		u := &doc.units[s.Start]
		return u.inside >= leastInside || u.kind == token.Hashtag || backed[s.Phrase]
	})
	for _, p := range places {
		if doc := &w.docs[p.doc]; !doc.silent {
			w.names[p.name].add(doc.observe(p))
			if u := doc.units[p.start]; u.kind == token.Hashtag && hasCapitalRun(doc.text[u.start:u.end]) {
				w.names[p.name].coded++
			}
		}
	}
	w.creditParts()
	return places
}
