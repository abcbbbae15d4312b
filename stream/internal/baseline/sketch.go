package baseline

import (
	"encoding/binary"
	"iter"
	"math"

	"hybridseg/internal/wire"
)

const sketchWidth = 1 << 15

// A Sketch is a baseline for keys that are too many to list, such as all the phrases of every
// language. It is a count-min sketch of two rows. Keys that share cells seem more usual than they
// are, never less, so a full sketch misses faint bursts but invents none. The zero value knows nothing.
type Sketch struct {
	all   float64
	cells []float32 // nil until it has learned
	added []int64   // for each cell; all zeros between uses
}

func cellsOf(hash uint64) (first, second uint64) {
	hash *= 0x9e3779b97f4a7c15
	return hash >> 49, sketchWidth + hash>>34%sketchWidth
}

// Voices returns all that it has learned, as decayed.
func (s *Sketch) Voices() float64 { return s.all }

// Share returns the part of all voices that a key has.
func (s *Sketch) Share(hash uint64) float64 {
	if s.cells == nil {
		return 0
	}
	first, second := cellsOf(hash)
	return min(1, float64(min(s.cells[first], s.cells[second]))/max(s.all, 1))
}

// Advance keeps a share of all that it has learned, and adds some new posts: the weight of them all,
// and that of each key. Weights are whole numbers, so many to a voice, so their order cannot matter.
func (s *Sketch) Advance(kept float64, perVoice, all int64, keys iter.Seq2[uint64, int64]) {
	if s.added == nil {
		s.added = make([]int64, 2*sketchWidth)
	}
	if s.cells == nil {
		s.cells = make([]float32, 2*sketchWidth)
	}
	unit, least := 1/float64(perVoice), math.Float32bits(minVoices)
	s.all = float64(s.all*kept) + float64(float64(all)*unit)
	for i, voices := range s.cells {
		bits := math.Float32bits(voices * float32(kept)) // as bits, it takes no branch
		if bits < least {
			bits = 0
		}
		s.cells[i] = math.Float32frombits(bits)
	}
	var touched []uint64
	for hash, weight := range keys {
		first, second := cellsOf(hash)
		s.added[first] += weight
		s.added[second] += weight
		touched = append(touched, first, second)
	}
	for _, i := range touched {
		s.cells[i] += float32(float64(s.added[i]) * unit)
		s.added[i] = 0
	}
}

// Append appends the form that Read reads. Equal sketches give equal bytes.
func (s *Sketch) Append(data []byte) []byte {
	data = wire.AppendAmount(data, s.all)
	next := 0
	for i, voices := range s.cells {
		if voices > 0 {
			data = binary.LittleEndian.AppendUint32(binary.AppendUvarint(data, uint64(i-next)), math.Float32bits(voices))
			next = i + 1
		}
	}
	return data
}

// Read replaces the sketch with a stored one, which is all the rest of r.
func (s *Sketch) Read(r *wire.Reader) {
	s.all, s.cells = r.Amount(), make([]float32, 2*sketchWidth)
	for next := 0; r.More(); next++ {
		next += r.Below(len(s.cells) - next)
		bits := r.Bytes(4)
		if r.Cut() {
			return
		}
		if s.cells[next] = math.Float32frombits(binary.LittleEndian.Uint32(bits)); !(s.cells[next] > 0) {
			r.Fail()
		}
	}
}
