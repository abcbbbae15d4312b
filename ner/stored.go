package ner

import (
	"encoding/binary"
	"errors"

	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// A stored analysis is its text, its wording and what the taggers said of it. The rest is quicker to derive
// again than to fetch.

const (
	wordingSize = 8
	runSize     = 3 // of a guess or a mark, after its start: its length and two more bytes
)

// AppendBinary appends the form that Restore reads. It holds the text.
func (a *Analysis) AppendBinary(b []byte) ([]byte, error) {
	if a.details == nil {
		return append(b, a.packed...), nil
	}
	b = binary.LittleEndian.AppendUint64(appendSized(b, a.text), a.Wording())
	if a.foreign {
		return b, nil
	}
	b = binary.AppendUvarint(append(b, byte(bit(a.unjudged))), uint64(len(a.guesses)))
	for _, g := range a.guesses {
		b = append(binary.AppendUvarint(b, uint64(g.start)), g.len, g.kind, g.probability)
	}
	b = binary.AppendUvarint(b, uint64(len(a.marks)))
	for _, m := range a.marks {
		b = append(binary.AppendUvarint(b, uint64(m.Start)), m.Len, m.Voters, m.Confidence)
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
	packed, err := p.RestorePacked(data)
	if err != nil {
		return nil, err
	}
	if a := p.restored.get(packed.packed, "", func() *Analysis { return p.unpack(packed) }); a != nil {
		return a, nil
	}
	return nil, errDamagedAnalysis
}

// RestorePacked is Restore for a very large window. The analysis takes a fifth of the memory, but
// each Recognize tokenises it again, and keeps no Segments of it.
func (p *Pipeline) RestorePacked(data []byte) (*Analysis, error) {
	text, rest, ok := cutSized(data)
	if !ok || len(rest) < wordingSize {
		return nil, errDamagedAnalysis
	}
	packed, textEnd, tags := string(data), len(data)-len(rest), rest[wordingSize:]
	return &Analysis{
		text: packed[textEnd-len(text) : textEnd], wording: lexicon.Hash(binary.LittleEndian.Uint64(rest)),
		foreign: len(tags) == 0, unjudged: len(tags) > 0 && tags[0] != 0, packed: packed,
	}, nil
}

// unpack returns nil if the tags do not fit the text.
func (p *Pipeline) unpack(packed *Analysis) *Analysis {
	ws := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(ws)
	ws.stored = append(ws.stored[:0], packed.packed...)
	_, rest, _ := cutSized(ws.stored)
	a := p.read(ws, packed.text)
	if a.foreign = packed.foreign; !a.foreign && !a.restoreTags(rest[wordingSize:], len(p.types)) {
		return nil
	}
	p.finish(ws, a)
	return a
}

// unpacked returns an analysis with its details. By now it is too late to refuse damaged tags, so
// the text is tagged again.
func (p *Pipeline) unpacked(a *Analysis) *Analysis {
	if a.details != nil {
		return a
	}
	if whole := p.unpack(a); whole != nil {
		return whole
	}
	return p.analyze(a.text, "")
}

func (a *Analysis) restoreTags(data []byte, types int) bool {
	a.unjudged = data[0] != 0
	r := tagReader{data: data[1:], tokens: len(a.units)}
	a.guesses = make([]guess, r.count())
	for i := range a.guesses {
		start, run := r.run()
		a.guesses[i] = guess{start, run[0], run[1], run[2]}
		r.damaged = r.damaged || int(run[1]) >= types
	}
	for range r.count() {
		start, run := r.run()
		a.marks = append(a.marks, segment.Vote{Start: start, Len: run[0], Voters: run[1], Confidence: run[2]})
	}
	for len(r.data) > 0 && !r.damaged {
		if noun := r.below(r.tokens); !r.damaged {
			a.units[noun].noun = true
		}
	}
	return !r.damaged
}

// A tagReader reads what follows the text. Past any damage it gives zeros.
type tagReader struct {
	data    []byte
	tokens  int
	damaged bool
}

func (r *tagReader) below(limit int) int {
	n, used := binary.Uvarint(r.data)
	if r.damaged = r.damaged || used <= 0 || n >= uint64(limit); r.damaged {
		return 0
	}
	r.data = r.data[used:]
	return int(n)
}

func (r *tagReader) count() int { return r.below(len(r.data)) }

func (r *tagReader) run() (start int32, run [runSize]byte) {
	at := r.below(r.tokens)
	if r.damaged = r.damaged || len(r.data) < runSize || r.data[0] == 0 || at+int(r.data[0]) > r.tokens; r.damaged {
		return 0, run
	}
	run, r.data = [runSize]byte(r.data), r.data[runSize:]
	return int32(at), run
}
