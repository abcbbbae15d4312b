package wiki

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"hybridseg/segment/lexicon"
)

// A cell counts one word or phrase. Each group of 16-bit counts is a ratio, and is halved when full.
type cell struct {
	hash                             lexicon.Hash // 0 for an empty cell
	count                            uint32
	lastArticle                      uint16 // its number's low bits
	crossings                        uint16 // occurrences with the edge of a link between two of its words
	articles, linkedIn               uint16
	middle, capitalised, allCapitals uint16 // occurrences in the middle of a sentence
	lead                             uint16 // the highest worth of a longer phrase that starts with it
	words                            uint8
	title, leadsName, linkedInLast   bool
}

// A link or a title says more than one occurrence does.
const (
	linkWorth  = 4
	titleWorth = 4
)

func (c *cell) isName() bool { return c.title || c.linkedIn > 0 }

// worth decides which cells stay when memory is short. A phrase can only be found through those
// that start it, so they are worth as much.
func (c *cell) worth() uint16 {
	worth := uint64(c.count) + linkWorth*uint64(c.linkedIn)
	if c.title {
		worth += titleWorth
	}
	return max(c.lead, uint16(min(worth, math.MaxUint16)))
}

// counts is a hash table that never outgrows its memory: a shard that is full, and may not grow,
// forgets the half of its cells that are worth least. Shards keep that work and its memory small.
type counts struct {
	shards  [1 << shardBits]shard
	largest int    // cells in a shard
	spare   []cell // of that size
	forgot  uint16 // the highest worth that has been forgotten
	full    bool
}

const shardBits = 8

type shard struct {
	cells []cell
	used  int
}

func newCounts(memory int64) *counts {
	const smallest = 64
	t := &counts{}
	t.largest = max(smallest, int(memory/int64(unsafe.Sizeof(cell{}))/int64(len(t.shards)+2)))
	for i := range t.shards {
		t.shards[i].cells = make([]cell, smallest)
	}
	return t
}

func (t *counts) shardOf(h lexicon.Hash) *shard { return &t.shards[h>>(64-shardBits)] }

// slot returns h's cell, or the empty one where it belongs.
func (s *shard) slot(h lexicon.Hash) *cell {
	at, _ := bits.Mul64(uint64(h)<<shardBits, uint64(len(s.cells)))
	for s.cells[at].hash != h && s.cells[at].hash != 0 {
		if at++; at == uint64(len(s.cells)) {
			at = 0
		}
	}
	return &s.cells[at]
}

func (t *counts) has(h lexicon.Hash) bool { return t.shardOf(h).slot(h).hash == h }

// obtain returns h's cell, which is valid until the next call.
func (t *counts) obtain(h lexicon.Hash, words int) *cell {
	s := t.shardOf(h)
	c := s.slot(h)
	if c.hash == h {
		return c
	}
	if s.used >= len(s.cells)*4/5 {
		t.makeRoom(s)
		c = s.slot(h)
	}
	s.used++
	c.hash, c.words = h, uint8(words)
	return c
}

func (t *counts) makeRoom(s *shard) {
	old := s.cells
	if len(old) < t.largest {
		s.refill(make([]cell, min(2*len(old), t.largest)), func(*cell) bool { return true })
		return
	}
	if t.spare == nil {
		t.spare = make([]cell, t.largest)
	}
	median, ties, room := s.medianWorth()
	turn := 0
	s.refill(t.spare, func(c *cell) bool {
		if worth := min(c.worth(), highestMedian); worth != median {
			return worth > median
		}
		turn = turn%ties + room // spreads the ties that stay evenly over the shard
		return turn >= ties
	})
	clear(old)
	t.spare, t.forgot, t.full = old, max(t.forgot, median), true
}

// highestMedian is more than any corpus gives half of a table.
const highestMedian = 1023

// medianWorth also returns how many cells have just that worth, and for how many of them the better
// half has room.
func (s *shard) medianWorth() (median uint16, ties, room int) {
	var histogram [highestMedian + 1]int
	for i := range s.cells {
		if c := &s.cells[i]; c.hash != 0 {
			histogram[min(c.worth(), highestMedian)]++
		}
	}
	room = s.used / 2
	for median = highestMedian; histogram[median] <= room; median-- {
		room -= histogram[median]
	}
	return median, histogram[median], room
}

// refill moves the cells worth keeping to an empty array.
func (s *shard) refill(empty []cell, keep func(*cell) bool) {
	old := s.cells
	s.cells, s.used = empty, 0
	for i := range old {
		if c := &old[i]; c.hash != 0 && keep(c) {
			*s.slot(c.hash) = *c
			s.used++
		}
	}
}

// finish ends the counting, and returns the cells worth keeping, in order of hash.
func (t *counts) finish(keep func(*cell) bool) iter.Seq[*cell] {
	for i := range t.shards {
		s := &t.shards[i]
		s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return c.hash == 0 || !keep(&c) })
		slices.SortFunc(s.cells, func(a, b cell) int { return cmp.Compare(a.hash, b.hash) })
	}
	return func(yield func(*cell) bool) {
		for _, s := range &t.shards {
			for i := range s.cells {
				if !yield(&s.cells[i]) {
					return
				}
			}
		}
	}
}
