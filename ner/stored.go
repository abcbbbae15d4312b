package ner

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"

	"hybridseg/ner/value"
	"hybridseg/segment/lexicon"
)

// An analysis is held, in memory as in Redis, in its stored form:
//
//	uint32   the CRC-32C of the rest
//	uint64   the wording
//	byte     foreign, unjudged and the style, in bits 0, 1 and 2 up
//	uvarint  the length of the text, and then the text
//	lists    of values, tokens, known phrases, guesses, votes, hashtags and listings
//
// A list starts with its count. Counts, offsets and lengths are uvarints, and other numbers are
// little-endian. Only a pipeline with the same fingerprint reads it, so it has no version of its own.
const (
	checksumSize = 4
	flagsAt      = checksumSize + 8
	textAt       = flagsAt + 1
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// AppendBinary appends the form that RestoreAll reads. It holds the text.
func (a *Analysis) AppendBinary(b []byte) ([]byte, error) { return append(b, a.stored...), nil }

var errDamagedAnalysis = errors.New("a stored post is damaged")

// RestoreAll reads analyses that were written by a pipeline with the same fingerprint, and will be
// dropped together. They share their memory, so the garbage collector has two objects to visit
// instead of two for each.
func (*Pipeline) RestoreAll(all [][]byte) ([]Analysis, error) {
	size := 0
	for _, data := range all {
		size += len(data)
	}
	var block strings.Builder
	block.Grow(size)
	analyses := make([]Analysis, len(all))
	for i, data := range all {
		if len(data) <= textAt || binary.LittleEndian.Uint32(data) != crc32.Checksum(data[checksumSize:], castagnoli) {
			return nil, errDamagedAnalysis
		}
		block.Write(data)
		analyses[i] = analysisOf(block.String()[block.Len()-len(data):])
	}
	return analyses, nil
}

func analysisOf(stored string) Analysis {
	head := []byte(stored[:textAt])
	return Analysis{
		stored: stored, checksum: binary.LittleEndian.Uint32(head), wording: lexicon.Hash(binary.LittleEndian.Uint64(head[checksumSize:])),
		foreign: head[flagsAt]&1 != 0, unjudged: head[flagsAt]&2 != 0,
	}
}

func flagBit(b bool, shift int) byte {
	if b {
		return 1 << shift
	}
	return 0
}

func appendNumber[N int | int32](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

// store writes the stored form, in the memory of b.
func (d *details) store(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(append(b[:0], make([]byte, checksumSize)...), uint64(d.wording))
	b = appendSized(append(b, flagBit(d.foreign, 0)|flagBit(d.unjudged, 1)|byte(d.style)<<2), d.text)
	b = appendNumber(b, len(d.values))
	for _, v := range d.values {
		b = append(appendNumber(appendNumber(b, v.Start), v.End), byte(slices.Index(value.Types, v.Type)))
	}
	b = appendNumber(d.appendTokens(b), len(d.known))
	for _, k := range d.known {
		b = append(appendNumber(b, k.Start), k.Len, byte(k.Stickiness), byte(k.Stickiness>>8))
	}
	b = appendNumber(b, len(d.guesses))
	for _, g := range d.guesses {
		b = append(appendNumber(b, g.start), g.len, g.kind, g.probability)
	}
	b = appendNumber(b, len(d.votes))
	for _, v := range d.votes {
		b = append(appendNumber(b, v.Start), v.Len, v.Voters, v.Confidence)
	}
	b = appendNumber(b, len(d.hashtags))
	for _, h := range d.hashtags {
		b = appendSized(appendNumber(b, h.unit), h.key)
	}
	b = appendNumber(b, len(d.listings))
	for _, l := range d.listings {
		b = appendNumber(appendNumber(appendNumber(b, l.start), l.len), l.name)
	}
	binary.LittleEndian.PutUint32(b, crc32.Checksum(b[checksumSize:], castagnoli))
	return b
}

// A stored token is:
//
//	byte     its unit's flags
//	byte     its kind; its case from bit 4; and hashedBit
//	uvarint  its length times four, plus the bytes since the token before, up to wideGap
//	uvarint  those bytes, if they are wideGap or more
//	4 bytes  for a word: its stickiness, its frequency, and its two shares of capitals
//	uint64   its hash, if its spelling does not give it
const (
	hashedBit = 7
	wideGap   = 3
)

func (d *details) appendTokens(b []byte) []byte {
	b = appendNumber(b, len(d.units))
	var end int32
	for i := range d.units {
		u, w := &d.units[i], &d.words[i]
		gap, hashed := u.start-end, w.Hash != 0 && w.Hash != lexicon.HashLowered(d.text[u.start:u.end])
		b = append(b, u.flags|flagBit(w.Joins, joinsBit)|flagBit(w.Hash != 0, wordBit), byte(u.kind)|byte(u.casing)<<4|flagBit(hashed, hashedBit))
		if b = appendNumber(b, (u.end-u.start)<<2|min(gap, wideGap)); gap >= wideGap {
			b = appendNumber(b, gap)
		}
		if end = u.end; w.Hash != 0 {
			b = append(b, byte(w.Stickiness), byte(w.Stickiness>>8), byte(u.frequency), byte(u.capitalised|u.postCapitalised<<4))
		}
		if hashed {
			b = binary.LittleEndian.AppendUint64(b, uint64(w.Hash))
		}
	}
	return b
}
