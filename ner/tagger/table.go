package tagger

import (
	"encoding/binary"
	"math"
	"slices"

	"hybridseg/internal/vec"
)

// A table finds a feature's weights in one step, and so with no branch that a processor could
// guess wrong. Features fall into small buckets, and each bucket has a pilot: a number that was
// chosen to send its features to slots that no other has.
type table struct {
	rows   []byte // as a file holds them
	width  int    // of Scores
	seed   uint32
	pilots []pilot
	size   uint64 // slots, before a last one that stays empty
	slots  []byte // each a feature, then width weights
}

// A pilot also marks two of eight bits for each of its bucket's features. That turns away most
// features that the model lacks, without a trip to memory for their slots.
type pilot struct{ number, marks uint8 }

func marksOf(f Feature) uint8 { return 1<<(f>>1&7) | 1<<(f>>4&7) }

const featureSize = 4

func featureAt(b []byte, at int) Feature { return Feature(binary.LittleEndian.Uint32(b[at:])) }

// newTable takes rows whose features differ.
func newTable(rows []byte, labels int) table {
	rowSize := featureSize + labels
	features := make([]Feature, len(rows)/rowSize)
	for i := range features {
		features[i] = featureAt(rows, i*rowSize)
	}
	t := table{rows: rows, width: vec.Pad(labels), seed: 0x9e3779b1, pilots: make([]pilot, len(features)/2+1), size: uint64(len(features)*5/4 + 1)}
	for !t.choosePilots(features) {
		t.seed *= 0x2c1b3c6d
	}
	t.slots = make([]byte, int(t.size+1)*(featureSize+t.width))
	for i, f := range features {
		t.pilots[t.bucket(f)].marks |= marksOf(f)
		copy(t.slots[t.slot(f, t.pilots[t.bucket(f)].number)*(featureSize+t.width):], rows[i*rowSize:][:rowSize])
	}
	return t
}

func (t *table) bucket(f Feature) int {
	return int(uint64(uint32(f)*t.seed) * uint64(len(t.pilots)) >> 32)
}

func (t *table) slot(f Feature, pilot uint8) int {
	return int(uint64(uint32(f)^uint32(pilot)*0x85ebca6b) * 0xd6e8feb86659fd93 >> 32 * t.size >> 32)
}

// choosePilots starts with the fullest buckets, while there is most room. It hardly ever fails.
func (t *table) choosePilots(features []Feature) bool {
	sizes, last, previous := make([]int32, len(t.pilots)), make([]int32, len(t.pilots)), make([]int32, len(features))
	for i, f := range features {
		bucket := t.bucket(f)
		sizes[bucket], last[bucket], previous[i] = sizes[bucket]+1, int32(i), last[bucket]
	}
	taken := make([]bool, t.size)
	var members []Feature
	for size := slices.Max(sizes); size > 0; size-- {
		for bucket := range sizes {
			if sizes[bucket] != size {
				continue
			}
			members = members[:0]
			for i := last[bucket]; len(members) < int(size); i = previous[i] {
				members = append(members, features[i])
			}
			number := &t.pilots[bucket].number
			for *number = 0; !t.take(taken, members, *number); *number++ {
				if *number == math.MaxUint8 {
					return false
				}
			}
		}
	}
	return true
}

// take marks the slots that a pilot gives to the features, if all are free.
func (t *table) take(taken []bool, features []Feature, pilot uint8) bool {
	for i, f := range features {
		if taken[t.slot(f, pilot)] {
			for _, earlier := range features[:i] {
				taken[t.slot(earlier, pilot)] = false
			}
			return false
		}
		taken[t.slot(f, pilot)] = true
	}
	return true
}

// add adds to each of several Scores in turn its own features, which end where ends says. It finds
// many slots before it reads one, so that they come from memory together.
func (t *table) add(scores Scores, features []Feature, ends []int) {
	var room [128]uint
	for done := 0; done < len(features); {
		starts := t.find(room[:min(len(features)-done, len(room))], features[done:])
		for len(starts) > 0 {
			n := min(ends[0]-done, len(starts))
			vec.AddRows(scores[:t.width], t.slots, starts[:n])
			if starts, done = starts[n:], done+n; done == ends[0] {
				scores, ends = scores[t.width:], ends[1:]
			}
		}
	}
}

// find fills starts with where the weights of as many features are.
func (t *table) find(starts []uint, features []Feature) []uint {
	slots, slotSize := t.slots, featureSize+t.width
	features = features[:len(starts)]
	empty := uint(len(slots) - slotSize)
	for i, f := range features {
		p := t.pilots[t.bucket(f)]
		at := uint(t.slot(f, p.number) * slotSize)
		if marksOf(f)&^p.marks != 0 {
			at = empty
		}
		starts[i] = at
	}
	vec.PrefetchEach(slots, starts, slotSize)
	for i, f := range features {
		at := starts[i]
		if Feature(binary.LittleEndian.Uint32(slots[at:at+featureSize:at+featureSize])) != f {
			at = empty
		}
		starts[i] = at + featureSize
	}
	return starts
}
