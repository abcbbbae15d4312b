package lexicon

import (
	"encoding/binary"
	"math"
	"sync"
)

// A Splitter holds what SplitHashtag has learnt: its features' weights, and a model of spelling
// for words that the lexicon lacks.
type Splitter struct {
	weights *[weightCount]float32
	letters []byte // the cost of each symbol after two others
}

const (
	weightBits  = 16
	weightCount = 1 << weightBits
	weightUnit  = 1.0 / 1024
	letterUnit  = 1.0 / 8 // bits

	edgeSymbol   = 0 // before and after a word; then a to z, and any other byte
	symbols      = 28
	letterCount  = symbols * symbols * symbols
	splitterSize = 2*weightCount + letterCount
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

func (s *Splitter) letterCost(before string, symbol int) float32 {
	return float32(letterUnit * float32(s.letters[letterIndex(before, symbol)]))
}

// untrained prefers few and common words, and cuts where the case changes. Training starts from it.
var untrained = sync.OnceValue(func() *Splitter {
	s := &Splitter{new([weightCount]float32), make([]byte, letterCount)}
	for i := range s.letters {
		s.letters[i] = 4 / letterUnit
	}
	set := func(template, value uint64, weight float32) { s.weights[weightIndex(template, value)] = weight }
	set(pieceRarity, 0, -3)
	set(pieceBias, unknown, -6)
	set(pieceBias, number, -3)
	set(pieceLetters, unknown, -2)
	set(pairLift, 0, 1)
	const camelCase = 2
	set(cutCase, 1<<8|cutContext(small, capital, 0, camelCase), 5)
	set(cutCase, 1<<8|cutContext(small, small, 0, camelCase), -3)
	return s
})

// appendTo appends the splitter's size and contents. A nil one has none.
func (s *Splitter) appendTo(b []byte) []byte {
	if s == nil {
		return binary.LittleEndian.AppendUint32(b, 0)
	}
	b = binary.LittleEndian.AppendUint32(b, splitterSize)
	for _, w := range s.weights {
		b = binary.LittleEndian.AppendUint16(b, uint16(int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(w)/weightUnit))))))
	}
	return append(b, s.letters...)
}

// cutSplitter takes a splitter, or nil for none, from the front of data.
func cutSplitter(data []byte) (s *Splitter, rest []byte, ok bool) {
	if len(data) == 0 {
		return nil, nil, true
	}
	if len(data) < 4 {
		return nil, nil, false
	}
	size, data := binary.LittleEndian.Uint32(data), data[4:]
	if size == 0 {
		return nil, data, true
	}
	if size != splitterSize || len(data) < splitterSize {
		return nil, nil, false
	}
	s = &Splitter{new([weightCount]float32), data[2*weightCount : splitterSize]}
	for i := range s.weights {
		s.weights[i] = weightUnit * float32(int16(binary.LittleEndian.Uint16(data[2*i:])))
	}
	return s, data[splitterSize:], true
}
