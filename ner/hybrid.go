package ner

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/segment"
	"hybridseg/segment/token"
)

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
		if f, accepted := w.judge(&inputs, p); accepted {
			w.found = append(w.found, f)
		}
	}
}

// judge asks more of a place whose type is in doubt, since a wrong type makes a wrong row. That fades
// for a name that the window keeps finding, which must not lose posts. The numbers were chosen on
// development data.
func (w *window) judge(room *[evidenceSize]float32, p place) (f finding, accepted bool) {
	const (
		least, perDoubt = 0.3, 0.6
		oftenFound      = 20  // mentions, at which doubt counts half
		inLowerCase     = 0.4 // where the tagger is shy of names already
	)
	kind, doubt := w.typeAt(p)
	if doubt *= 1 - saturate(w.names[p.name].all().total(), oftenFound); w.docs[p.doc].style == feature.AllLower {
		doubt *= inLowerCase
	}
	confidence := w.config.Model.Judge.Probability(w.evidence(room, p, kind))
	if doc := &w.docs[p.doc]; p.len == 1 && doc.units[p.start].kind == token.Word && (doc.repeatsWord(p.start) || doc.repeatsWord(p.start+1)) {
		// The tagger takes a chant for one long name, and so gives little to each word as a whole one.
		confidence = max(confidence, float32(doc.units[p.start].inside)/255)
	}
	return finding{p, kind, confidence}, confidence >= least+float32(perDoubt*doubt)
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
			kind, _ := w.typeAt(at)
			span := w.docs[at.doc].span(int(at.start), int(at.len))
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
		backed[i] = w.split.Phrases[i].MeanVote() >= leastBacking
	}
	places := w.places(func(doc *doc, s segment.Segment) bool {
		u := &doc.units[s.Start]
		return backed[s.Phrase] || u.kind == token.Hashtag || s.Phrase != segment.NoPhrase && u.inside >= leastInside
	})
	w.creditParts()
	return places
}
