package wiki

import (
	"iter"
	"math"

	"hybridseg/segment/lexicon"
)

// The taggers learnt what a frequency means from the shipped lexicon, so counts are put on its scale.
const (
	baseWords    = 55e6 // in the corpus of the shipped lexicon
	baseArticles = 0.5  // articles for each occurrence there
	fewestWords  = 1e6  // a smaller dump is taken as part of one this size, lest its every word seem common
	foreignOdds  = -8   // for a plain word of another language: what an unknown word would have had
)

// A merger turns counts into records that add to what the lexicon under them knows.
type merger struct {
	under   *lexicon.Lexicon
	total   float64
	foreign bool // the dump is not in English
}

func newMerger(under *lexicon.Lexicon, words int64) *merger {
	return &merger{under: under, total: max(fewestWords, float64(words))}
}

// leastCount is the count from which a word or phrase that names nothing is kept.
func (m *merger) leastCount(words uint8) uint32 {
	if words == 1 {
		return 1 + uint32(m.total/baseWords)
	}
	return 3 + uint32(4*m.total/baseWords)
}

// counts reports whether a cell is worth a record of its own. An n-gram that often runs into or out
// of a link is a name with its neighbour, as "in London" is, and would hide that name in a segment.
func (m *merger) counts(c *cell) bool {
	const crossedOnceIn = 30
	crossed := c.crossings > c.linkedIn && uint32(c.crossings)*crossedOnceIn >= c.count
	return c.title || !crossed && (c.linkedIn > 0 || c.count >= m.leastCount(c.words))
}

func (m *merger) continues(c *cell) bool {
	return c.leadsName || uint32(c.lead) >= min(m.leastCount(2), math.MaxUint16)
}

func (m *merger) keeps(c *cell) bool { return m.counts(c) || m.continues(c) }

// findLanguage goes by the words, since an export's own label is often wrong.
func (m *merger) findLanguage(cells iter.Seq[*cell]) {
	var odds int64
	for c := range cells {
		if c.words == 1 {
			w := m.under.Word(c.hash)
			if w == (lexicon.Word{}) {
				w.English = foreignOdds
			}
			odds += int64(w.English) * int64(c.count)
		}
	}
	m.foreign = odds < 0 && m.under != nil
}

// entry merges a cell with the entry under it. Of two frequencies the higher stands, so that each
// language keeps its own; shares are pooled by the evidence behind each.
func (m *merger) entry(c *cell, e lexicon.Entry) lexicon.Entry {
	e.Continues = e.Continues || m.continues(c)
	if !m.counts(c) {
		return e
	}
	count, known := float64(c.count), e.Frequency.Probability()*baseWords
	if c.linkedIn > 0 || e.Keyphraseness > 0 {
		const smoothing = 2
		articles := max(smoothing, known*baseArticles)
		e.Keyphraseness = lexicon.ShareOf((float64(c.linkedIn) + float64(articles*e.Keyphraseness.Or(0))) / (float64(c.articles) + articles))
	}
	if c.words == 1 || c.isName() || e.Capitalised > 0 {
		e.Capitalised = pooled(c.capitalised, c.middle, e.Capitalised, known)
	}
	// Nearly every common word is some page's title.
	if c.title && (c.words > 1 || known == 0 || e.Keyphraseness > 1) {
		e.Lists |= lexicon.Title
	}
	if known > 0 {
		count -= 2 * math.Sqrt(count) // it must be commoner by more than chance
	}
	e.Frequency = max(e.Frequency, lexicon.FrequencyOf(count/m.total))
	return e
}

func (m *merger) word(c *cell) lexicon.Word {
	under := m.under.Word(c.hash)
	w := under
	w.Entry = m.entry(c, under.Entry)
	if m.counts(c) {
		w.AllCapitals = pooled(c.allCapitals, c.middle, under.AllCapitals, under.Frequency.Probability()*baseWords)
	}
	if m.foreign && under.English == 0 && under.Frequency == 0 && under.Lists == 0 && w.Capitalised.Or(1) < 0.5 {
		w.English = foreignOdds
	}
	return w
}

// pooled returns part/whole together with a share that rests on weight occurrences.
func pooled(part, whole uint16, share lexicon.Share, weight float64) lexicon.Share {
	if whole == 0 {
		return share
	}
	if weight = min(max(weight, 1), math.MaxUint16); share == 0 {
		weight = 0
	}
	return lexicon.ShareOf((float64(part) + float64(weight*share.Or(0))) / (float64(whole) + weight))
}

// layer returns the records of the cells.
func (m *merger) layer(cells iter.Seq[*cell]) lexicon.Layer {
	return lexicon.Layer{
		Under: m.under,
		Words: func(yield func(lexicon.Hash, lexicon.Word) bool) {
			for c := range cells {
				if c.words == 1 && !yield(c.hash, m.word(c)) {
					return
				}
			}
		},
		Phrases: func(yield func(lexicon.Hash, lexicon.Entry) bool) {
			for c := range cells {
				if c.words > 1 && !yield(c.hash, m.entry(c, m.under.Phrase(c.hash))) {
					return
				}
			}
		},
	}
}
