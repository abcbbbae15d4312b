// Package ledger keeps rows of counts by key, and adds them up. It does not know what they count,
// except that a row's first count says how much use the row is.
package ledger

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"hybridseg/internal/wire"
)

// A Sheet is some rows, in order of their keys. It never changes. The zero Sheet is empty.
type Sheet struct {
	rows   []row
	counts []int32
}

// A row's counts are none of them negative, and do not end in a zero.
type row struct {
	key      uint64
	from, to int32 // in Sheet.counts
}

// Len returns the number of rows.
func (s *Sheet) Len() int { return len(s.rows) }

func (s *Sheet) countsOf(r row) []int32 { return s.counts[r.from:r.to] }

// A Draft gathers the rows of a Sheet, in any order. The zero Draft is empty.
type Draft struct{ unsorted Sheet }

// Grow makes room for so many more rows and counts.
func (d *Draft) Grow(rows, counts int) {
	d.unsorted = Sheet{slices.Grow(d.unsorted.rows, rows), slices.Grow(d.unsorted.counts, counts)}
}

// Add adds counts, which must not be negative, to a key's row.
func (d *Draft) Add(key uint64, counts ...int32) { d.unsorted.append(key, counts) }

func (s *Sheet) append(key uint64, counts []int32) {
	for len(counts) > 0 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	if from := len(s.counts); len(counts) > 0 {
		s.counts = append(s.counts, counts...)
		s.rows = append(s.rows, row{key, int32(from), int32(len(s.counts))})
	}
}

// Sheet returns the rows so far. A sum stops at the largest int32.
func (d *Draft) Sheet() Sheet {
	from := &d.unsorted
	slices.SortFunc(from.rows, func(a, b row) int { return cmp.Compare(a.key, b.key) })
	s := Sheet{make([]row, 0, len(from.rows)), make([]int32, 0, len(from.counts))}
	var sum []int32
	for i, r := range from.rows {
		for at, count := range from.countsOf(r) {
			if at == len(sum) {
				sum = append(sum, 0)
			}
			sum[at] += min(count, math.MaxInt32-sum[at])
		}
		if i+1 == len(from.rows) || from.rows[i+1].key != r.key {
			s.append(r.key, sum)
			sum = sum[:0]
		}
	}
	return s
}

// Join returns the sum of some sheets, cut to the rows of most use. Ties go to the lower key.
func Join(most int, sheets ...*Sheet) Sheet {
	if len(sheets) == 1 {
		return sheets[0].cut(most)
	}
	var all Draft
	for _, s := range sheets {
		all.Grow(len(s.rows), len(s.counts))
		for _, r := range s.rows {
			all.Add(r.key, s.countsOf(r)...)
		}
	}
	sum := all.Sheet()
	return sum.cut(most)
}

func (s *Sheet) cut(most int) (kept Sheet) {
	if s.Len() <= most {
		return *s
	}
	if most <= 0 {
		return kept
	}
	uses := make([]int32, len(s.rows))
	for i, r := range s.rows {
		uses[i] = s.counts[r.from]
	}
	slices.Sort(uses)
	uses = uses[len(uses)-most:]
	ties := sort.Search(most, func(i int) bool { return uses[i] > uses[0] })
	for _, r := range s.rows {
		use := s.counts[r.from]
		if use == uses[0] {
			ties--
		}
		if use > uses[0] || use == uses[0] && ties >= 0 {
			kept.append(r.key, s.countsOf(r))
		}
	}
	return kept
}

// longestRow is far beyond any, and bounds what a few bytes can make Decode allocate.
const longestRow = 1 << 10

// Append appends the form that Decode reads, which docs/state.md specifies. Most counts are zero.
func (s *Sheet) Append(b []byte) []byte {
	var last uint64
	for _, r := range s.rows {
		b, last = binary.AppendUvarint(b, r.key-last), r.key
		counts, zeros := s.countsOf(r), uint64(0)
		for i, count := range counts {
			if count == 0 {
				zeros++
				continue
			}
			step := zeros << 1
			if zeros = 0; i == len(counts)-1 {
				step |= 1
			}
			b = binary.AppendUvarint(binary.AppendUvarint(b, step), uint64(count))
		}
	}
	return b
}

// Decode reads a sheet, and reports whether data holds exactly one.
func Decode(data []byte) (s Sheet, ok bool) {
	in := wire.NewReader(data)
	for last := uint64(0); in.More(); {
		key, from := last+in.Uvarint(), len(s.counts)
		if s.Len() > 0 && key <= last {
			return Sheet{}, false
		}
		for ended := false; !ended; {
			step, count := in.Uvarint(), in.Uvarint()
			if count == 0 || count > math.MaxInt32 || step>>1+uint64(len(s.counts)-from) >= longestRow {
				return Sheet{}, false
			}
			s.counts, ended = append(append(s.counts, make([]int32, step>>1)...), int32(count)), step&1 != 0
		}
		s.rows, last = append(s.rows, row{key, int32(from), int32(len(s.counts))}), key
	}
	return s, true
}
