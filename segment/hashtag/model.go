package hashtag

import (
	"encoding/binary"
	"math"
)

// A model is what a Splitter has learnt: its features' weights, and the spelling of words, for those
// that the lexicon lacks.
type model struct {
	weights *[weightCount]float32
	letters []byte // the cost of each symbol after two others
}

const (
	weightBits  = 16
	weightCount = 1 << weightBits
	weightUnit  = 1.0 / 1024
	letterUnit  = 1.0 / 8 // bits

	edgeSymbol  = 0 // before and after a word; then a to z, and any other byte
	symbols     = 28
	letterCount = symbols * symbols * symbols
)

func symbolOf(c byte) int {
	if 'a' <= c && c <= 'z' {
		return 1 + int(c-'a')
	}
	return symbols - 1
}

func letterIndex(before string, symbol int) int {
	for back, scale := 1, symbols; back <= min(2, len(before)); back, scale = back+1, scale*symbols {
		symbol += scale * symbolOf(before[len(before)-back])
	}
	return symbol
}

func (m *model) letterCost(before string, symbol int) float32 {
	return float32(letterUnit * float32(m.letters[letterIndex(before, symbol)]))
}

// untrained prefers few and common words, and cuts where the case changes. Training starts from it.
func untrained() *model {
	m := &model{new([weightCount]float32), make([]byte, letterCount)}
	for i := range m.letters {
		m.letters[i] = 4 / letterUnit
	}
	set := func(template, value uint64, weight float32) { m.weights[weightIndex(template, value)] = weight }
	set(pieceRarity, 0, -3)
	set(pieceBias, unknown, -6)
	set(pieceBias, number, -3)
	set(pieceLetters, unknown, -2)
	set(pairLift, 0, 1)
	const camelCase = 2
	set(cutCase, 1<<8|cutContext(small, capital, 0, camelCase), 5)
	set(cutCase, 1<<8|cutContext(small, small, 0, camelCase), -3)
	return m
}

// encode returns the form that a lexicon stores, which docs/lexicon.md specifies.
func (m *model) encode() (stored []byte) {
	for _, weight := range m.weights {
		units := max(math.MinInt16, min(math.MaxInt16, math.Round(float64(weight)/weightUnit)))
		stored = binary.LittleEndian.AppendUint16(stored, uint16(int16(units)))
	}
	return append(stored, m.letters...)
}

func decodeModel(stored []byte) *model {
	m := &model{new([weightCount]float32), stored[2*weightCount:]}
	for i := range m.weights {
		m.weights[i] = weightUnit * float32(int16(binary.LittleEndian.Uint16(stored[2*i:])))
	}
	return m
}
