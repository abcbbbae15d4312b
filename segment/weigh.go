package segment

import (
	"math"

	"hybridseg/segment/lexicon"
)

// A Rough is a stickiness in two bytes, to within 0.2%.
type Rough uint16

const roughShift = 15 // bits of a float32 that are dropped

func roughly(x float64) Rough {
	return Rough((math.Float32bits(float32(x)) + 1<<(roughShift-1)) >> roughShift)
}

// Value returns the stickiness.
func (r Rough) Value() float32 { return math.Float32frombits(uint32(r) << roughShift) }

// Weigh sets the stickiness that a post's words and known phrases have where a window says nothing
// of them. It takes the lexicon's entry for each of the words, and for each of the phrases.
func (m Method) Weigh(post Post, words, known []lexicon.Entry) {
	byFrequency := wordStickiness[m]
	for i, entry := range words {
		post.Words[i].Stickiness = roughly(byFrequency[entry.Frequency] * entry.Prior())
	}
	near := 0 // the first of the known phrases that could be part of this one
	for i, k := range post.Known {
		for post.Known[near].Start < k.Start {
			near++
		}
		var room [lexicon.MaxWords - 1]float64
		cuts := room[:k.Len-1]
		for cut := range cuts {
			left := uint8(cut + 1)
			cuts[cut] = partProbability(post.Known[near:], words, known[near:], k.Start, left) *
				partProbability(post.Known[near:], words, known[near:], k.Start+int32(left), k.Len-left)
		}
		post.Known[i].Stickiness = roughly(Stickiness(int(k.Len), known[i].Prior(), scp(globalProbability(known[i]), cuts)))
	}
}

// wordStickiness is by method and frequency, for a word with no keyphraseness.
var wordStickiness = func() map[Method]*[math.MaxUint8 + 1]float64 {
	tables := map[Method]*[math.MaxUint8 + 1]float64{}
	for _, m := range Methods {
		tables[m] = new([math.MaxUint8 + 1]float64)
		for f := range tables[m] {
			tables[m][f] = Stickiness(1, 1, scp((1-m.lambda())*globalProbability(lexicon.Entry{Frequency: lexicon.Frequency(f)}), nil))
		}
	}
	return tables
}()

func partProbability(runs []Known, words, entries []lexicon.Entry, start int32, length uint8) float64 {
	if length == 1 {
		return globalProbability(words[start])
	}
	for i := 0; i < len(runs) && runs[i].Start <= start; i++ {
		if runs[i].Start == start && runs[i].Len == length {
			return globalProbability(entries[i])
		}
	}
	return rarest
}
