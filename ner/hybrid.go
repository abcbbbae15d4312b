package ner

import (
	"slices"

	"hybridseg/segment"
	"hybridseg/segment/token"
)

// judgeThreshold is the probability from which a segment is a name. It was chosen on development data.
const judgeThreshold = 0.3

// recognizeByJudge takes the segments that the model's judge finds likely enough.
func (w *window) recognizeByJudge() {
	var inputs [evidenceSize]float32
	candidates := w.candidates()
	w.found = slices.Grow(w.found, len(candidates)/2)
	for i, p := range candidates {
		w.prefetchEvidence(&candidates[min(i+lookAhead, len(candidates)-1)])
		if n := &w.names[p.name]; n.isCode() || p.probability < leastHope && n.isHopeless() {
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
	group := NewGroup(posts)
	var candidates []Candidate
	for number, part := range group.parts {
		w := p.newWindow(part)
		postOf := make([]int, len(w.docs))
		for post, home := range group.homes {
			if int(home.part) == number {
				postOf[part.docOf[home.index]] = post
			}
		}
		for _, at := range w.candidates() {
			span, kind := w.docs[at.doc].span(int(at.start), int(at.len)), w.typeAt(at)
			candidates = append(candidates, Candidate{postOf[at.doc], span, p.types[kind], w.evidence(new([evidenceSize]float32), at, kind)})
		}
		w.release()
	}
	return candidates
}

// candidates returns the hashtags, and the segments that stand a chance by their own post or by the
// window's votes. In a large window nearly every word has been voted for somewhere.
func (w *window) candidates() []place {
	const leastInside, leastBacking = 25, 0.04
	backed := make([]bool, len(w.split.Phrases))
	for i := range backed {
		backed[i] = w.split.Phrases[i].Backing() >= leastBacking
	}
	places := w.places(func(doc *doc, s segment.Segment) bool {
		u := &doc.units[s.Start]
		return backed[s.Phrase] || u.kind == token.Hashtag || s.Phrase != segment.NoPhrase && u.inside >= leastInside
	})
	w.creditParts()
	return places
}
