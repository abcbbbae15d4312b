package ner

import (
	"math"
	"slices"

	"hybridseg/internal/vec"
	"hybridseg/ner/feature"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

const evidenceSize = 50

var (
	articles     = [...]lexicon.Hash{lexicon.HashWord("a"), lexicon.HashWord("an")}
	functionWord = lexicon.FrequencyOf(1e-3)
)

// evidence describes a place to the judge: by its own post, by the lexicon, and by the window.
func (w *window) evidence(room *[evidenceSize]float32, p place, typed uint8) []float32 {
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
	if next := p.start + p.len; int(next) < len(doc.units) {
		after = float32(doc.units[next].inside) / 255
	}
	// "A fire hazard" is no name, whoever the window is about.
	articled := slices.ContainsFunc(doc.words[max(0, p.start-2):p.start], func(w segment.Word) bool { return w.Hash == articles[0] || w.Hash == articles[1] })
	collocated := p.start > 0 && doc.units[p.start-1].startsKnownLonger(p.len) && doc.units[p.start-1].frequency < functionWord
	leading := units[0].startsKnownLonger(p.len)
	kind, all := w.kinds[typed], others.all()
	*room = [...]float32{
		float32(p.probability) / 255, logits[p.probability], inside, before, after,
		bit(p.voters&byCapitals != 0), bit(p.voters&byGazetteer != 0),
		bit(o.hashtag), bit(o.capitalised), bit(units[0].casing == feature.Upper), bit(o.telling), bit(units[0].has(opensBit)),
		bit(doc.style == feature.AllLower), bit(doc.style >= feature.Headline),
		bit(p.len == 2), bit(p.len > 2), bit(units[len(units)-1].end-units[0].start <= 2),
		bit(articled), bit(collocated), bit(leading),
		bit(kind == Person), bit(kind == Location), bit(kind == Organization), bit(kind == Other),

		float32(n.Keyphraseness.Or(0)), float32(n.Capitalised.Or(0)), bit(n.Capitalised == 0),
		float32(rarest.capitalised.Or(0.8)), float32(rarest.postCapitalised.Or(0.6)), float32(rarest.frequency) / 100,
		bit(n.Lists&(lexicon.Person|lexicon.Location|lexicon.Team|lexicon.Company) != 0), bit(n.Lists&lexicon.Popular != 0),
		float32(min(phrase.Stickiness, 3)) / 2, float32(phrase.Segments+1) / float32(phrase.Occurrences+1),

		saturate(all.count, 1), saturate(all.count, 12), all.mean(), float32(others.best) / 255,
		others.capitalised.mean(), saturate(others.capitalised.total(), 3), others.plain.mean(), others.plain.count / (all.count + 1),
		others.tellingCapitals / (others.telling + 0.5), (others.telling - others.tellingCapitals) / (others.telling + 0.5),
		others.hashtags.count / (all.count + 1), others.asFirst, others.asLast,
		min(1, phrase.MeanVote()), w.shareOfType(p.name, typed), bit(len(doc.units) <= 4),
	}
	return room[:]
}

func (w *window) prefetchEvidence(p *place) {
	vec.PrefetchLines(&w.names[p.name], 2*vec.Line)
	vec.PrefetchLines(&w.split.Phrases[p.phrase], vec.Line)
	vec.Prefetch(&w.typeSums[int(p.name)*len(w.types)])
	vec.Prefetch(&w.docs[p.doc].units[p.start])
	vec.Prefetch(&w.docs[p.doc].words[p.start])
}

// bit goes by way of a whole number, which the compiler finds without a branch.
func bit(b bool) float32 {
	var n int32
	if b {
		n = 1
	}
	return float32(n)
}

// saturate rises from 0 toward 1, and is a half at half. Counts pass through it so that a window
// far larger than any in training still looks familiar.
func saturate(x, half float32) float32 { return max(0, x) / (max(0, x) + half) }

// logits holds the log odds of each probability of 255, scaled to a size near 1.
var logits = func() (odds [256]float32) {
	for p := range odds {
		odds[p] = float32(math.Log(float64(p+1)/float64(256-p))) / 4
	}
	return odds
}()
