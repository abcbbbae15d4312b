package ner

import (
	"encoding/binary"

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
	const perToken, perMark = 18, 280 // in the usual post
	p.units.Reset(bytes / perToken)
	p.words.Reset(bytes / perToken)
	p.known.Reset(bytes / perToken / 2)
	p.guesses.Reset(bytes / perToken * 2 / 3)
	p.votes.Reset(bytes / perToken / 4)
	p.hashtags.Reset(bytes / perMark)
	p.values.Reset(bytes / perMark)
	p.listings.Reset(0)
}

func (p *unpacker) unpack(d *details, a *Analysis) {
	r := storedReader{a.stored, textAt}
	d.Analysis, d.text, d.style = a, r.text(), feature.Style(a.stored[flagsAt]>>2)
	d.values = r.values(p.values.Take(r.number()))
	tokens := r.number()
	d.units, d.words = p.units.Take(tokens), p.words.Take(tokens)
	r.tokens(d.units, d.words, d.text)
	d.known = p.known.Take(r.number())
	for i := range d.known {
		start, b := r.run()
		d.known[i] = segment.Known{Start: start, Len: b[0], Stickiness: segment.Rough(b[1]) | segment.Rough(b[2])<<8}
	}
	d.guesses = p.guesses.Take(r.number())
	for i := range d.guesses {
		start, b := r.run()
		d.guesses[i] = guess{start, b[0], b[1], b[2]}
		for at := range d.units[start:][:b[0]] {
			u := &d.units[int(start)+at]
			u.inside = uint8(min(255, int(u.inside)+int(b[2])))
		}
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

func (r *storedReader) tokens(units []unit, words []segment.Word, text string) {
	end := 0
	for i := range units {
		b := r.bytes(2)
		flags, form, size := b[0], b[1], r.number()
		gap := size & wideGap
		if gap == wideGap {
			gap = r.number()
		}
		start := end + gap
		end = start + size>>2
		u, w := &units[i], &words[i]
		*u, *w = unit{}, segment.Word{}
		u.start, u.end, u.kind, u.casing, u.flags = int32(start), int32(end), token.Kind(form&15), feature.Case(form>>4&7), flags
		if flags>>wordBit == 0 {
			continue
		}
		b = r.bytes(4)
		w.Joins, w.Stickiness = flags>>joinsBit&1 != 0, segment.Rough(b[0])|segment.Rough(b[1])<<8
		u.frequency, u.capitalised, u.postCapitalised = lexicon.Frequency(b[2]), lexicon.Share(b[3]&15), lexicon.Share(b[3]>>4)
		if form>>hashedBit == 0 {
			w.Hash = lexicon.HashLowered(text[start:end])
		} else {
			w.Hash = lexicon.Hash(binary.LittleEndian.Uint64([]byte(r.bytes(8))))
		}
	}
}
