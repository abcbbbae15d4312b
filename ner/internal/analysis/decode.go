package analysis

import (
	"encoding/binary"

	"hybridseg/internal/slab"
	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Decoder lays stored posts out, side by side in its own memory. The zero Decoder is ready.
type Decoder struct {
	tokens   slab.Slab[Token]
	words    slab.Slab[segment.Word]
	known    slab.Slab[segment.Known]
	guesses  slab.Slab[Guess]
	votes    slab.Slab[segment.Vote]
	hashtags slab.Slab[Hashtag]
}

// Reset ends the posts that were decoded, and makes room for about so many stored bytes of others.
func (d *Decoder) Reset(bytes int) {
	tokens := bytes / 18 // in the usual post
	d.tokens.Reset(tokens)
	d.words.Reset(tokens)
	d.known.Reset(tokens / 2)
	d.guesses.Reset(tokens * 2 / 3)
	d.votes.Reset(tokens / 4)
	d.hashtags.Reset(tokens / 16)
}

// Decode fills p, until the next Reset.
func (d *Decoder) Decode(p *Post, s Stored) {
	r := reader{string(s), languageAt}
	p.Wording, p.Foreign, p.SmallTagger, p.Style = s.Wording(), s.Foreign(), s[flagsAt]&smallTaggerFlag != 0, feature.Style(s[flagsAt]>>styleShift)
	p.OtherLanguage, p.Language = s[flagsAt]&otherLanguageFlag != 0, r.text()
	p.Text = r.text()
	p.Values = r.values(make([]value.Value, r.number()))
	tokens := r.number()
	p.Tokens, p.Words = d.tokens.Take(tokens), d.words.Take(tokens)
	r.tokens(p.Tokens, p.Words, p.Text)
	p.Known = d.known.Take(r.number())
	for i := range p.Known {
		start, b := r.run()
		p.Known[i] = segment.Known{Start: start, Len: b[0], Stickiness: segment.Rough(b[1]) | segment.Rough(b[2])<<8}
	}
	p.Guesses = d.guesses.Take(r.number())
	for i := range p.Guesses {
		start, b := r.run()
		g := Guess{start, b[0], b[1], b[2]}
		p.Guesses[i] = g
		for at := range int32(g.Len) {
			t := &p.Tokens[start+at]
			t.InName = Probability(min(Certain, int(t.InName)+int(g.Probability)))
		}
	}
	p.Votes = d.votes.Take(r.number())
	for i := range p.Votes {
		start, b := r.run()
		p.Votes[i] = segment.Vote{Start: start, Len: b[0], Voters: b[1], Confidence: b[2]}
	}
	p.Hashtags = d.hashtags.Take(r.number())
	for i := range p.Hashtags {
		p.Hashtags[i] = Hashtag{r.number(), r.text()}
	}
	p.Listings = make([]Listing, r.number())
	for i := range p.Listings {
		p.Listings[i] = Listing{Run{r.number(), r.number()}, r.number()}
	}
}

// A reader reads a stored form whose checksum holds.
type reader struct {
	data string
	at   int
}

func (r *reader) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := r.data[r.at]
		r.at++
		if n |= int(b&0x7f) << (shift & 63); b < 0x80 {
			return n
		}
	}
}

func (r *reader) bytes(n int) string {
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *reader) text() string { return r.bytes(r.number()) }

// run reads a token's index and three bytes.
func (r *reader) run() (int32, string) { return int32(r.number()), r.bytes(3) }

func (r *reader) values(values []value.Value) []value.Value {
	for i := range values {
		values[i] = value.Value{Start: r.number(), End: r.number(), Type: value.Types[r.bytes(1)[0]]}
	}
	return values
}

func (r *reader) tokens(tokens []Token, words []segment.Word, text string) {
	end := 0
	for i := range tokens {
		b := r.bytes(2)
		flags, form, size := b[0], b[1], r.number()
		gap := size & wideGap
		if gap == wideGap {
			gap = r.number()
		}
		start := end + gap
		end = start + size>>2
		t, w := &tokens[i], &words[i]
		*t, *w = Token{}, segment.Word{}
		t.Start, t.End, t.Kind, t.Case = int32(start), int32(end), token.Kind(form&15), feature.Case(form>>4&7)
		t.flags = flags & tokenFlags
		if flags&wordFlag == 0 {
			continue
		}
		b = r.bytes(4)
		w.Joins, w.Stickiness = flags&joinsFlag != 0, segment.Rough(b[0])|segment.Rough(b[1])<<8
		t.Frequency, t.Capitalised, t.PostCapitalised = lexicon.Frequency(b[2]), lexicon.Share(b[3]&15), lexicon.Share(b[3]>>4)
		if form&hashedFlag == 0 {
			w.Hash = lexicon.HashLowered(text[start:end])
		} else {
			w.Hash = lexicon.Hash(binary.LittleEndian.Uint64([]byte(r.bytes(8))))
		}
	}
}
