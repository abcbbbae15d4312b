package ner

import (
	"hybridseg/ner/feature"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An observation is what one place says of its name.
type observation struct {
	probability uint8 // the tagger's
	hashtag     bool
	capitalised bool
	telling     bool // a capital here would mean something
}

func (d *doc) observe(p place) observation {
	first, last := &d.units[p.start], &d.units[p.start+p.len-1]
	hashtag := first.kind == token.Hashtag
	return observation{
		probability: p.probability,
		hashtag:     hashtag,
		capitalised: first.casing > feature.Lower && last.casing != feature.Lower,
		telling:     d.style == feature.Normal && !hashtag && (!first.has(opensBit) || p.len > 1),
	}
}

// observe adds a place to its name's tally, and pools the tagger's types of it.
func (w *window) observe(doc *doc, p place) {
	if doc.silent {
		return
	}
	n, u := &w.names[p.name], &doc.units[p.start]
	if n.add(doc.observe(p)); u.kind == token.Hashtag && hasCapitalRun(doc.text[u.start:u.end]) {
		n.coded++
	}
	for _, g := range w.guessesAt(p) {
		w.typeSums[int(p.name)*len(w.types)+int(g.kind)] += int32(g.probability)
	}
}

// A tally adds up the observations of a name.
type tally struct {
	plain, capitalised, hashtags sample  // by how it was written
	telling, tellingCapitals     float32 // counts
	coded                        float32 // hashtags with a run of capitals
	best, secondBest             uint8
	asFirst, asLast              float32 // the tagger's mean probability of the surest longer name that it begins or ends
}

type sample struct {
	count float32
	sum   int32 // of probabilities, each of 255
}

func (s sample) total() float32 { return float32(max(0, s.sum)) / 255 }

// mean leans toward zero while there is little to go on.
func (s sample) mean() float32 { return s.total() / (s.count + 0.25) }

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
	s.count, s.sum = s.count+sign, s.sum+int32(sign)*int32(o.probability)
	if o.telling {
		t.telling += sign
		if o.capitalised {
			t.tellingCapitals += sign
		}
	}
}

// leastHope is a probability, of 255. Without that much from the tagger, in its own post or over
// its name's others, the judge accepts under one place in a hundred.
const leastHope = 20

func (t *tally) isHopeless() bool { return max(t.all().mean(), t.asFirst, t.asLast) < leastHope/255.0 }

// isCode reports whether a name is only a label for a conversation, such as #LIVvMUN: written
// often, in capitals, and hardly ever without its sign.
func (n *name) isCode() bool {
	tags := n.hashtags.count
	coded := n.coded >= tags/3 || n.letters <= 4 && n.Frequency == 0
	return coded && tags >= 3 && tags >= 0.85*n.all().count && n.Lists&lexicon.Popular == 0
}

func hasCapitalRun(spelling string) bool {
	run := 0
	for i := 0; i < len(spelling) && run < 3; i++ {
		if run++; spelling[i] < 'A' || spelling[i] > 'Z' {
			run = 0
		}
	}
	return run == 3
}

// creditParts tells "Hazard" that the window has an "Eden Hazard".
func (w *window) creditParts() {
	for i := range w.names {
		n := &w.names[i]
		if n.length < 2 || !n.written {
			continue
		}
		sureness := n.all().mean()
		first, last := w.split.Ends(int(n.sample.phrase))
		if id := w.nameOf[first] - 1; id >= 0 {
			w.names[id].asFirst = max(w.names[id].asFirst, sureness)
		}
		if id := w.nameOf[last] - 1; id >= 0 {
			w.names[id].asLast = max(w.names[id].asLast, sureness)
		}
	}
}
