package lexicon

import (
	"bufio"
	"encoding/binary"
	"iter"
	"math/bits"

	"hybridseg/internal/vec"
)

// A table maps hashes to records of one size, and is read in place. It keeps 16 bits of a hash
// beside its bucket, so about one absent key in 15,000 is taken for another.
type table struct {
	starts  []byte // for each bucket and one more, the index of its first entry, as uint32
	entries []byte // a check of two bytes, then the record
	size    int    // of an entry
}

const (
	checkSize        = 2
	entriesPerBucket = 4
)

func bucketOf(h Hash, buckets int) int {
	bucket, _ := bits.Mul64(uint64(h), uint64(buckets))
	return int(bucket)
}

// find returns h's record, or nil.
func (t *table) find(h Hash) []byte {
	bounds := t.starts[4*bucketOf(h, len(t.starts)/4-1):]
	at, end := int(binary.LittleEndian.Uint32(bounds))*t.size, int(binary.LittleEndian.Uint32(bounds[4:]))*t.size
	for ; at < end; at += t.size {
		if binary.LittleEndian.Uint16(t.entries[at:]) == uint16(h) {
			return t.entries[at+checkSize : at+t.size]
		}
	}
	return nil
}

// prefetch announces finds. Each takes two steps through memory, so all take the first together.
func (t *table) prefetch(hashes []Hash) {
	var room [32]uint
	buckets := len(t.starts)/4 - 1
	for len(hashes) > 0 {
		offsets := room[:min(len(room), len(hashes))]
		for i := range offsets {
			offsets[i] = uint(4 * bucketOf(hashes[i], buckets))
		}
		vec.PrefetchEach(t.starts, offsets, 8)
		for i, at := range offsets {
			offsets[i] = uint(binary.LittleEndian.Uint32(t.starts[at:])) * uint(t.size)
		}
		vec.PrefetchEach(t.entries, offsets, min(vec.Line, (entriesPerBucket+1)*t.size))
		hashes = hashes[len(offsets):]
	}
}

// A record is an Entry, a Word or a TypePrior.
type record interface{ appendTo([]byte) []byte }

// writeTable writes records that come in order of hash. Errors stay in w.
func writeTable[R record](w *bufio.Writer, records iter.Seq2[Hash, R]) {
	count := 0
	for range records {
		count++
	}
	put := func(n int) { _, _ = w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(n))) }
	put(count)
	buckets, bucket, index := count/entriesPerBucket+1, 0, 0
	for h := range records {
		for ; bucket <= bucketOf(h, buckets); bucket++ {
			put(index)
		}
		index++
	}
	for ; bucket <= buckets; bucket++ {
		put(count)
	}
	for h, r := range records {
		_, _ = w.Write(r.appendTo(binary.LittleEndian.AppendUint16(w.AvailableBuffer(), uint16(h))))
	}
}

// cutTable takes a table from the front of data.
func cutTable(data []byte, recordSize int) (t table, rest []byte, ok bool) {
	if len(data) < 4 {
		return t, nil, false
	}
	count := int(binary.LittleEndian.Uint32(data))
	t.size = checkSize + recordSize
	startsEnd := 4 + 4*(count/entriesPerBucket+2)
	end := startsEnd + count*t.size
	if len(data) < end {
		return t, nil, false
	}
	t.starts, t.entries = data[4:startsEnd], data[startsEnd:end]
	for at := 0; at < len(t.starts); at += 4 {
		if int(binary.LittleEndian.Uint32(t.starts[at:])) > count {
			return t, nil, false
		}
	}
	return t, data[end:], true
}
