package ner

import (
	"cmp"
	"math"
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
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
	for _, p := range w.candidates() {
		if confidence := w.config.Model.Judge.Probability(w.evidence(&inputs, p)); confidence >= judgeThreshold {
			w.found = append(w.found, finding{p, w.typeAt(p), confidence})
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
	w := p.newWindow(posts)
	postOf := make([]int, len(w.docs))
	for post, d := range w.docOf {
		postOf[d] = post
	}
	var candidates []Candidate
	for _, at := range w.candidates() {
		span := w.docs[at.doc].span(int(at.start), int(at.len))
		candidates = append(candidates, Candidate{postOf[at.doc], span, p.types[w.typeAt(at)], w.evidence(new([evidenceSize]float32), at)})
	}
	return candidates
}

// candidates returns the segments that a weak recogniser proposed somewhere in the window, or
// that begin or end such a name, and tallies them.
func (w *window) candidates() []place {
	proposed := map[lexicon.Hash]bool{}
	for _, doc := range w.docs {
		for _, vote := range doc.votes {
			var h lexicon.Hash
			words := doc.words[vote.Start:][:vote.Len]
			for _, word := range words {
				h = h.Then(word.Hash)
			}
			proposed[h] = true
			if vote.Voters&byTagger != 0 {
				proposed[words[0].Hash], proposed[words[len(words)-1].Hash] = true, true
			}
		}
	}
	wanted := make([]bool, len(w.split.Phrases))
	for i := range wanted {
		wanted[i] = proposed[w.split.Phrases[i].Hash]
	}
	places := w.places(func(doc *doc, s segment.Segment) bool {
		return wanted[s.Phrase] || doc.units[s.Start].kind == token.Hashtag
	})
	for _, p := range places {
		if doc := &w.docs[p.doc]; !doc.silent {
			w.names[p.name].add(doc.observe(p))
		}
	}
	w.creditParts()
	return places
}

// An observation is what one place says of its name.
type observation struct {
	probability float32 // the tagger's
	hashtag     bool
	capitalised bool
	telling     bool // a capital here would mean something
}

func (d *doc) observe(p place) observation {
	first, last := d.units[p.start], d.units[p.start+p.len-1]
	hashtag := first.kind == token.Hashtag
	return observation{
		probability: float32(totalProbability(d.guessesOn(int(p.start), int(p.len)))) / 255,
		hashtag:     hashtag,
		capitalised: first.casing > feature.Lower && last.casing != feature.Lower,
		telling:     d.style == feature.Normal && !hashtag && (!first.opens || p.len > 1),
	}
}

// A tally adds up the observations of a name.
type tally struct {
	plain, capitalised, hashtags sample  // by how it was written
	telling, tellingCapitals     float32 // counts
	best, secondBest             float32
	asFirst, asLast              float32 // the tagger's mean probability of the surest longer name that it begins or ends
}

type sample struct{ count, sum float32 }

// mean leans toward zero while there is little to go on.
func (s sample) mean() float32 { return max(0, s.sum) / (s.count + 0.25) }

func (t *tally) all() sample {
	return sample{t.plain.count + t.capitalised.count + t.hashtags.count, t.plain.sum + t.capitalised.sum + t.hashtags.sum}
}

func (t *tally) add(o observation) {
	t.count(o, 1)
	t.best, t.secondBest = max(t.best, o.probability), max(t.secondBest, min(t.best, o.probability))
}

// without returns the tally of the name's other places.
func (t tally) without(o observation) tally {
	t.count(o, -1)
	if o.probability >= t.best {
		t.best = t.secondBest
	}
	return t
}

func (t *tally) count(o observation, sign float32) {
	s := &t.plain
	if o.hashtag {
		s = &t.hashtags
	} else if o.capitalised {
		s = &t.capitalised
	}
	s.count, s.sum = s.count+sign, s.sum+sign*o.probability
	if o.telling {
		t.telling += sign
		if o.capitalised {
			t.tellingCapitals += sign
		}
	}
}

// creditParts tells "Hazard" that the window has an "Eden Hazard".
func (w *window) creditParts() {
	for _, n := range w.names {
		if len(n.words) < 2 || !n.written {
			continue
		}
		sureness := n.all().mean()
		if id, ok := w.squashed.Find(squashedHash(n.words[:1])); ok {
			w.names[id].asFirst = max(w.names[id].asFirst, sureness)
		}
		if id, ok := w.squashed.Find(squashedHash(n.words[len(n.words)-1:])); ok {
			w.names[id].asLast = max(w.names[id].asLast, sureness)
		}
	}
}

const evidenceSize = 44

// evidence describes a place to the judge: by its own post, by the lexicon, and by the window.
func (w *window) evidence(room *[evidenceSize]float32, p place) []float32 {
	doc, n, phrase := &w.docs[p.doc], &w.names[p.name], &w.split.Phrases[p.phrase]
	o, others := doc.observe(p), n.tally
	if !doc.silent {
		others = others.without(o)
	} else if others.all().count <= 1 {
		others = tally{asFirst: n.asFirst, asLast: n.asLast} // its one place is this post's twin
	}
	units := doc.units[p.start : p.start+p.len]
	var inside, before, after float32
	rarest := units[0]
	for _, u := range units {
		inside += float32(u.inside) / 255 / float32(len(units))
		if u.frequency < rarest.frequency {
			rarest = u
		}
	}
	if p.start > 0 {
		before = float32(doc.units[p.start-1].inside) / 255
	}
	if next := int(p.start + p.len); next < len(doc.units) {
		after = float32(doc.units[next].inside) / 255
	}
	var voted uint8
	if at, ok := slices.BinarySearchFunc(doc.votes, p, func(v segment.Vote, p place) int {
		return cmp.Or(cmp.Compare(v.Start, p.start), cmp.Compare(int32(v.Len), p.len))
	}); ok {
		voted = doc.votes[at].Voters
	}
	kind, all := w.kinds[w.typeAt(p)], others.all()
	*room = [...]float32{
		o.probability, logit(o.probability), inside, before, after,
		bit(voted&byCapitals != 0), bit(voted&byGazetteer != 0),
		bit(o.hashtag), bit(o.capitalised), bit(units[0].casing == feature.Upper), bit(o.telling), bit(units[0].opens),
		bit(doc.style == feature.AllLower), bit(doc.style >= feature.Headline),
		bit(p.len == 2), bit(p.len > 2), bit(units[len(units)-1].end-units[0].start <= 2),
		bit(kind == Person), bit(kind == Location), bit(kind == Organization), bit(kind == Other),

		float32(n.Keyphraseness.Or(0)), float32(n.Capitalised.Or(0)), bit(n.Capitalised == 0),
		float32(rarest.capitalised.Or(0.8)), float32(rarest.postCapitalised.Or(0.6)), float32(rarest.frequency) / 100,
		bit(n.Lists&(lexicon.Person|lexicon.Location|lexicon.Team|lexicon.Company) != 0), bit(n.Lists&lexicon.Popular != 0),
		float32(min(phrase.Stickiness, 3)) / 2, float32(phrase.Segments+1) / float32(phrase.Occurrences+1),

		saturate(all.count, 1), saturate(all.count, 12), all.mean(), others.best,
		others.capitalised.mean(), saturate(others.capitalised.sum, 3), others.plain.mean(), others.plain.count / (all.count + 1),
		others.tellingCapitals / (others.telling + 0.5), (others.telling - others.tellingCapitals) / (others.telling + 0.5),
		others.hashtags.count / (all.count + 1), others.asFirst, others.asLast,
	}
	return room[:]
}

func bit(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// saturate rises from 0 toward 1, and is a half at half. Counts pass through it so that a window
// far larger than any in training still looks familiar.
func saturate(x, half float32) float32 { return max(0, x) / (max(0, x) + half) }

func logit(p float32) float32 { return float32(math.Log(float64((p+0.004)/(1.004-p)))) / 4 }
