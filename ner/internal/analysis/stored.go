package analysis

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"hybridseg/ner/value"
	"hybridseg/segment/lexicon"
)

// Stored is a Post as it is kept:
//
//	uint32   the CRC-32C of the rest
//	uint64   the wording
//	byte     Foreign, SmallTagger, OtherLanguage and the style, in bits 0, 1, 2 and 3 up
//	uvarint  the length of the language, and then the language
//	uvarint  the length of the text, and then the text
//	lists    of values, tokens, known phrases, guesses, votes, hashtags and listings
//
// A list starts with its count. Counts, offsets and lengths are uvarints, and other numbers are
// little-endian. Only a pipeline with the same fingerprint reads it, so it has no version of its own.
type Stored string

const (
	wordingAt  = 4
	flagsAt    = wordingAt + 8
	languageAt = flagsAt + 1

	foreignFlag       = 1 << 0
	smallTaggerFlag   = 1 << 1
	otherLanguageFlag = 1 << 2
	styleShift        = 3
)

// A stored token is:
//
//	byte     the flags below, where bit n of 2 to 5 says that the lexicon has the n words from here on
//	byte     its kind; its case from bit 4; and hashedFlag
//	uvarint  its length times four, plus the bytes since the token before, up to wideGap
//	uvarint  those bytes, if they are wideGap or more
//	4 bytes  with wordFlag: its stickiness, its frequency, and its two shares of capitals
//	uint64   with hashedFlag: its hash, which its spelling does not give
const (
	joinsFlag = 1 << 0
	nounFlag  = 1 << 1
	knownBits = 0b111100
	opensFlag = 1 << 6
	wordFlag  = 1 << 7

	tokenFlags = nounFlag | knownBits | opensFlag // those that a Token holds
	plainFlag  = 1 << 0                           // in a Token that is yet to be stored: its spelling gives its word's hash

	hashedFlag = 1 << 7
	wideGap    = 3
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// IsWhole reports whether some bytes are a Stored that has come back unchanged.
func IsWhole(data []byte) bool {
	return len(data) > languageAt && binary.LittleEndian.Uint32(data) == crc32.Checksum(data[wordingAt:], castagnoli)
}

// Checksum tells posts of one wording apart.
func (s Stored) Checksum() uint32 { return binary.LittleEndian.Uint32([]byte(s[:wordingAt])) }

// Wording returns Post.Wording.
func (s Stored) Wording() lexicon.Hash {
	return lexicon.Hash(binary.LittleEndian.Uint64([]byte(s[wordingAt:flagsAt])))
}

// Foreign returns Post.Foreign.
func (s Stored) Foreign() bool { return s[flagsAt]&foreignFlag != 0 }

// ByEnglishTagger reports whether the tagger that the judge learned from has read the post.
func (s Stored) ByEnglishTagger() bool {
	return s[flagsAt]&(foreignFlag|smallTaggerFlag|otherLanguageFlag) == 0
}

// Text returns Post.Text.
func (s Stored) Text() string {
	r := reader{string(s), languageAt}
	r.text()
	return r.text()
}

// Language returns Post.Language.
func (s Stored) Language() string { return (&reader{string(s), languageAt}).text() }

// Values returns Post.Values.
func (s Stored) Values() []value.Value {
	r := reader{string(s), languageAt}
	r.text()
	r.text()
	return r.values(make([]value.Value, r.number()))
}

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

func appendNumber[N int | int32](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, text string) []byte { return append(appendNumber(b, len(text)), text...) }

// encode writes the stored form into an empty slice.
func (p *Post) encode(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(append(b, make([]byte, wordingAt)...), uint64(p.Wording))
	b = append(b, flagIf(p.Foreign, foreignFlag)|flagIf(p.SmallTagger, smallTaggerFlag)|flagIf(p.OtherLanguage, otherLanguageFlag)|byte(p.Style)<<styleShift)
	b = appendText(appendText(b, p.Language), p.Text)
	b = appendNumber(b, len(p.Values))
	for _, v := range p.Values {
		b = append(appendNumber(appendNumber(b, v.Start), v.End), byte(slices.Index(value.Types, v.Type)))
	}
	b = p.appendTokens(b)
	b = appendNumber(b, len(p.Known))
	for _, k := range p.Known {
		b = append(appendNumber(b, k.Start), k.Len, byte(k.Stickiness), byte(k.Stickiness>>8))
	}
	b = appendNumber(b, len(p.Guesses))
	for _, g := range p.Guesses {
		b = append(appendNumber(b, g.Start), g.Len, g.Type, g.Probability)
	}
	b = appendNumber(b, len(p.Votes))
	for _, v := range p.Votes {
		b = append(appendNumber(b, v.Start), v.Len, v.Voters, v.Confidence)
	}
	b = appendNumber(b, len(p.Hashtags))
	for _, h := range p.Hashtags {
		b = appendText(appendNumber(b, h.Token), h.Key)
	}
	b = appendNumber(b, len(p.Listings))
	for _, l := range p.Listings {
		b = appendNumber(appendNumber(appendNumber(b, l.Start), l.Len), l.Name)
	}
	binary.LittleEndian.PutUint32(b, crc32.Checksum(b[wordingAt:], castagnoli))
	return b
}

func (p *Post) appendTokens(b []byte) []byte {
	b = appendNumber(b, len(p.Tokens))
	var end int32
	for i := range p.Tokens {
		t, w := &p.Tokens[i], &p.Words[i]
		gap, hashed := t.Start-end, w.Hash != 0 && t.flags&plainFlag == 0
		b = append(b,
			flagIf(w.Joins, joinsFlag)|t.flags&tokenFlags|flagIf(w.Hash != 0, wordFlag),
			byte(t.Kind)|byte(t.Case)<<4|flagIf(hashed, hashedFlag))
		if b = appendNumber(b, (t.End-t.Start)<<2|min(gap, wideGap)); gap >= wideGap {
			b = appendNumber(b, gap)
		}
		if end = t.End; w.Hash != 0 {
			b = append(b, byte(w.Stickiness), byte(w.Stickiness>>8), byte(t.Frequency), byte(t.Capitalised|t.PostCapitalised<<4))
		}
		if hashed {
			b = binary.LittleEndian.AppendUint64(b, uint64(w.Hash))
		}
	}
	return b
}
