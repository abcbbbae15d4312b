package ledger

import (
	"math/bits"
	"slices"
)

// A Sum is a running sum of sheets. The zero Sum is empty, and so is a nil one.
type Sum struct{ rows map[uint64][]int64 }

// Add adds a sheet.
func (s *Sum) Add(sheet *Sheet) { s.change(sheet, 1) }

// Remove takes away a sheet that was added.
func (s *Sum) Remove(sheet *Sheet) { s.change(sheet, -1) }

func (s *Sum) change(sheet *Sheet, sign int64) {
	if s.rows == nil {
		s.rows = make(map[uint64][]int64, sheet.Len())
	}
	for _, r := range sheet.rows {
		counts, sum := sheet.countsOf(r), s.rows[r.key]
		if len(sum) < len(counts) {
			sum = append(sum, make([]int64, len(counts)-len(sum))...)
			s.rows[r.key] = sum
		}
		for i, count := range counts {
			sum[i] = max(0, sum[i]+sign*int64(count))
		}
		if slices.Max(sum) == 0 {
			delete(s.rows, r.key)
		}
	}
}

// Len returns the number of rows.
func (s *Sum) Len() int {
	if s == nil {
		return 0
	}
	return len(s.rows)
}

// Read reports whether a key has a row, and if so fills counts with as much of it as fits. A huge
// row is scaled down, which keeps its proportions and leaves the caller room to add to it.
func (s *Sum) Read(key uint64, counts []int32) bool {
	const widest = 26 // bits
	if s == nil {
		return false
	}
	sum, found := s.rows[key]
	if !found {
		return false
	}
	shift := max(0, bits.Len64(uint64(slices.Max(sum)))-widest)
	clear(counts)
	for i := range min(len(sum), len(counts)) {
		counts[i] = int32(sum[i] >> shift)
	}
	return true
}
