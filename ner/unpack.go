package ner

import (
	"hybridseg/internal/slab"
	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An unpacker lays analyses out, side by side in its own memory.
type unpacker struct {
	units    slab.Slab[unit]
	words    slab.Slab[segment.Word]
	known    slab.Slab[segment.Known]
	guesses  slab.Slab[guess]
	votes    slab.Slab[segment.Vote]
	hashtags slab.Slab[hashtag]
	listings slab.Slab[listing]
	values   slab.Slab[value.Value]
}

// reset ends all earlier details, and makes room for those of so many stored bytes.
func (p *unpacker) reset(bytes int) {
	const perToken, perRun, perMark = 23, 56, 400 // in the usual post
	p.units.Reset(bytes / perToken)
	p.words.Reset(bytes / perToken)
	p.known.Reset(bytes / perRun)
	p.guesses.Reset(bytes / perRun)
	p.votes.Reset(bytes / perRun)
	p.hashtags.Reset(bytes / perMark)
	p.values.Reset(bytes / perMark)
	p.listings.Reset(0)
}

func (p *unpacker) unpack(d *details, a *Analysis) {
	r := a.afterText()
	d.Analysis, d.style = a, feature.Style(a.stored[flagsAt]>>2)
	d.values = r.values(p.values.Take(r.number()))
	tokens := r.number()
	d.units, d.words = p.units.Take(tokens), p.words.Take(tokens)
	r.tokens(d.units, d.words)
	d.known = p.known.Take(r.number())
	for i := range d.known {
		start, b := r.run()
		d.known[i] = segment.Known{Start: start, Len: b[0], Stickiness: segment.Rough(b[1]) | segment.Rough(b[2])<<8}
	}
	d.guesses = p.guesses.Take(r.number())
	for i := range d.guesses {
		start, b := r.run()
		d.guesses[i] = guess{start, b[0], b[1], b[2]}
	}
	d.votes = p.votes.Take(r.number())
	for i := range d.votes {
		start, b := r.run()
		d.votes[i] = segment.Vote{Start: start, Len: b[0], Voters: b[1], Confidence: b[2]}
	}
	d.hashtags = p.hashtags.Take(r.number())
	for i := range d.hashtags {
		d.hashtags[i] = hashtag{r.number(), r.text()}
	}
	d.listings = p.listings.Take(r.number())
	for i := range d.listings {
		d.listings[i] = listing{int32(r.number()), int32(r.number()), int32(r.number())}
	}
}

func (a *Analysis) afterText() storedReader {
	r := storedReader{a.stored, textAt}
	r.text()
	return r
}

// A storedReader reads a stored form whose checksum holds.
type storedReader struct {
	data string
	at   int
}

func (r *storedReader) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := r.data[r.at]
		r.at++
		if n |= int(b&0x7f) << (shift & 63); b < 0x80 {
			return n
		}
	}
}

func (r *storedReader) bytes(n int) string {
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *storedReader) text() string { return r.bytes(r.number()) }

// run reads a token's index and three bytes.
func (r *storedReader) run() (int32, string) { return int32(r.number()), r.bytes(3) }

func (r *storedReader) values(values []value.Value) []value.Value {
	for i := range values {
		values[i] = value.Value{Start: r.number(), End: r.number(), Type: value.Types[r.bytes(1)[0]]}
	}
	return values
}

func (r *storedReader) tokens(units []unit, words []segment.Word) {
	var end int32
	for i := range units {
		u, w, b := &units[i], &words[i], r.bytes(3)
		flags := b[1]
		u.inside, u.kind, u.casing = b[0], token.Kind(b[2]&15), feature.Case(b[2]>>4)
		u.flags, w.Joins = flags, flags>>joinsBit&1 != 0
		u.start = end + int32(r.number())
		end = u.start + int32(r.number())
		u.end = end
		if b = noWord; flags>>wordBit != 0 {
			b = r.bytes(len(noWord))
		}
		b = b[:len(noWord)]
		w.Hash = lexicon.Hash(uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56)
		w.Stickiness = segment.Rough(b[8]) | segment.Rough(b[9])<<8
		u.frequency, u.capitalised, u.postCapitalised = lexicon.Frequency(b[10]), lexicon.Share(b[11]&15), lexicon.Share(b[11]>>4)
	}
}

// noWord is what the lexicon says of a token that is in no segment.
const noWord = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
