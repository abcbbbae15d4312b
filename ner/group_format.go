package ner

import (
	"encoding/binary"
	"errors"

	"hybridseg/internal/wire"
	"hybridseg/ner/internal/mention"
)

var errDamagedGroup = errors.New("a stored group is damaged")

// AppendBinary appends the form that RestoreGroup reads, of a group that Judge returned. It holds
// the names and phrases that were found, and no post's text.
func (g *Group) AppendBinary(b []byte) ([]byte, error) {
	if !g.parts[0].isJudged {
		return nil, errors.New("only a group from Judge can be stored")
	}
	part := g.parts[0]
	b = binary.AppendUvarint(part.summary.Append(b), uint64(len(part.textOf)))
	for _, text := range part.textOf {
		b = binary.AppendUvarint(b, uint64(text))
	}
	return b, nil
}

// RestoreGroup reads a group that was written by a pipeline with the same Fingerprint.
func (p *Pipeline) RestoreGroup(data []byte) (*Group, error) {
	r := wire.NewReader(data)
	summary := mention.ReadSummary(r, len(p.knowledge.Types.Names))
	textOf := make([]int32, r.Count())
	for i := range textOf {
		textOf[i] = int32(r.Below(len(summary.Texts)))
	}
	if r.Cut() || r.More() {
		return nil, errDamagedGroup
	}
	return judgedGroup(summary, textOf), nil
}
