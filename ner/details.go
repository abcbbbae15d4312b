package ner

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// details are an analysis laid out to be worked on. They last only while it is made, or while a
// window is recognised.
type details struct {
	*Analysis
	text     string
	style    feature.Style
	units    []unit
	words    []segment.Word // one for each unit
	known    []segment.Known
	hashtags []hashtag
	guesses  []guess // ordered by start, length and type
	votes    []segment.Vote
	listings []listing
	values   []value.Value
}

// A unit is a token with what a window needs to know of it.
type unit struct {
	start, end      int32
	kind            token.Kind
	casing          feature.Case
	flags           uint8
	inside          uint8 // of 255: the tagger's probability that it is in a name; set by unpack
	frequency       lexicon.Frequency
	capitalised     lexicon.Share
	postCapitalised lexicon.Share
}

// The bits of a unit's flags. Those from 2 to 5 say that the lexicon knows so many words from here on.
const (
	joinsBit = 0 // only in the stored form
	nounBit  = 1 // set only for the pos recogniser
	opensBit = 6 // it starts a sentence
	wordBit  = 7 // only in the stored form, where what the lexicon says of it follows

	knownBits = 0b111100
)

func (u *unit) has(bit int) bool { return u.flags>>bit&1 != 0 }

func (u *unit) startsKnown(words int) bool { return u.flags&knownBits>>words&1 != 0 }

func (u *unit) startsKnownLonger(words int32) bool { return u.flags&knownBits>>(words+1) != 0 }

// A hashtag keeps the words that a token was split into, since splitting is slow.
type hashtag struct {
	unit int
	key  string
}

// hashtagSalt keeps a hashtag, which is one word to the segmenter, apart from the phrase it spells.
const hashtagSalt = 0x5bd1e9955bd1e995

// A guess is the tagger's probability, of 255, that a run of tokens is a name of one type.
type guess struct {
	start                  int32
	len, kind, probability uint8
}

func (d *details) span(start, length int) Span {
	return Span{int(d.units[start].start), int(d.units[start+length-1].end)}
}

// repeatsWord reports whether a token is the word before it again, as in the chant "Diego Diego".
func (d *details) repeatsWord(i int32) bool {
	return 0 < i && int(i) < len(d.words) && d.words[i].Hash == d.words[i-1].Hash
}

func (d *details) hashtagKey(unit int) string {
	at, _ := slices.BinarySearchFunc(d.hashtags, unit, func(h hashtag, unit int) int { return h.unit - unit })
	return d.hashtags[at].key
}

// exclude takes tokens out of the segmenter's hands.
func (d *details) exclude(start, length int) {
	for i := start; i < start+length; i++ {
		d.words[i], d.units[i].flags = segment.Word{}, d.units[i].flags&^knownBits
	}
	if start+length < len(d.words) {
		d.words[start+length].Joins = false
	}
}

// guessesOn returns the guesses on exactly one run of tokens.
func (d *details) guessesOn(start, length int) []guess {
	from, found := slices.BinarySearchFunc(d.guesses, guess{start: int32(start), len: uint8(length)}, func(a, b guess) int {
		return segment.CompareRuns(a.start, a.len, b.start, b.len)
	})
	if !found {
		return nil
	}
	return firstRun(d.guesses[from:])
}

// firstRun returns the guesses that are on the same tokens as the first.
func firstRun(guesses []guess) []guess {
	n := 1
	for n < len(guesses) && guesses[n].start == guesses[0].start && guesses[n].len == guesses[0].len {
		n++
	}
	return guesses[:n]
}

func totalProbability(guesses []guess) uint8 {
	sum := 0
	for _, g := range guesses {
		sum += int(g.probability)
	}
	return uint8(min(sum, 255))
}
