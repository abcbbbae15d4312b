package trend

import (
	"cmp"
	"hash/crc32"
	"math/bits"
	"time"
	"unsafe"

	"hybridseg/ner"
)

// A Cohort is the posts that are in the very same windows: those of one pane with one first window.
// It is judged once, when that window closes. Late posts make cohorts of their own, so they never
// change one that has been judged.
type Cohort struct {
	From, Pane int64 // its first and last windows
	Late       bool  // its posts missed an earlier window
}

// CohortOf returns the cohort of a post at some time, which can be in no window before from.
func (w Windows) CohortOf(t time.Time, from int64) Cohort {
	first := w.First(t)
	return Cohort{max(first, from), w.Last(t), from > first}
}

// Compare puts cohorts in the order in which they are judged.
func (c Cohort) Compare(other Cohort) int {
	return cmp.Or(cmp.Compare(c.From, other.From), cmp.Compare(c.Pane, other.Pane), trueFirst(other.Late, c.Late))
}

// Slots is the most shares into which a busy cohort is dealt, for consumers or cores to judge apart.
// Share i of n has the posts whose slot is i modulo n.
const Slots = 16

// Slot is the same for copies of a post, and owes nothing to the wording of one that has an id.
func (p *Post) Slot() int { return int(p.lot() % Slots) }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksumOf(text string) uint32 {
	return crc32.Checksum(unsafe.Slice(unsafe.StringData(text), len(text)), castagnoli)
}

func (p *Post) lot() uint32 {
	const mixer = 0x9e3779b1
	sum := checksumOf(p.ID)
	if p.ID == "" {
		sum = checksumOf(p.Author+p.Analysis.Text()) + uint32(p.Time.UnixNano())
	}
	return bits.Reverse32(sum * mixer)
}

// Shares returns how many a cohort has. It goes by the posts of slot 0 alone, so that nobody need read the rest.
func Shares(posts []*Post) int {
	ids, anonymous := map[string]bool{}, 0
	for _, p := range posts {
		if p.Slot() != 0 {
			continue
		}
		if p.ID == "" {
			anonymous++
		} else {
			ids[p.ID] = true
		}
	}
	return min(Slots, partsFor(Slots*(len(ids)+anonymous)))
}

// partsFor returns a power of two.
func partsFor(posts int) int { return 1 << bits.Len(uint(max(0, posts-1)/ner.PartPosts)) }
