package ner

import (
	"encoding/binary"
	"errors"
	"math"
)

// A stored analysis is its text and what the taggers said of it. The rest is quicker to derive
// again than to fetch.

const guessSize = 3 // after its start

// AppendBinary appends the form that Restore reads. It holds the text.
func (a *Analysis) AppendBinary(b []byte) ([]byte, error) {
	b = appendSized(b, a.text)
	if a.foreign {
		return b, nil
	}
	b = binary.AppendUvarint(b, uint64(len(a.guesses)))
	for _, g := range a.guesses {
		b = append(binary.AppendUvarint(b, uint64(g.start)), g.len, g.kind, g.probability)
	}
	for i, u := range a.units {
		if u.noun {
			b = binary.AppendUvarint(b, uint64(i))
		}
	}
	return b, nil
}

var errDamagedAnalysis = errors.New("a stored post is damaged")

// Restore reads exactly one analysis, written by a pipeline with the same fingerprint.
func (p *Pipeline) Restore(data []byte) (*Analysis, error) {
	text, data, ok := cutSized(data)
	if !ok {
		return nil, errDamagedAnalysis
	}
	ws := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(ws)
	a := p.read(ws, string(text))
	if a.foreign = len(data) == 0; !a.foreign && !a.restoreTags(data, len(p.types)) {
		return nil, errDamagedAnalysis
	}
	p.finish(ws, a)
	return a, nil
}

func (a *Analysis) restoreTags(data []byte, types int) bool {
	next := func() int { // out of every range if the data is cut
		n, used := binary.Uvarint(data)
		if used <= 0 || n > math.MaxInt32 {
			return math.MaxInt32
		}
		data = data[used:]
		return int(n)
	}
	count := next()
	if count > len(data) {
		return false
	}
	a.guesses = make([]guess, count)
	for i := range a.guesses {
		start := next()
		if len(data) < guessSize || data[0] == 0 || start > len(a.units)-int(data[0]) || int(data[1]) >= types {
			return false
		}
		a.guesses[i], data = guess{int32(start), data[0], data[1], data[2]}, data[guessSize:]
	}
	for len(data) > 0 {
		noun := next()
		if noun >= len(a.units) {
			return false
		}
		a.units[noun].noun = true
	}
	return true
}
