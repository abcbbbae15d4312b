package trend

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"hybridseg/internal/wire"
	"hybridseg/ner"
)

var errDamagedPart = errors.New("a stored part is damaged")

// AppendBinary appends the form that RestorePart reads. Only an engine of the same release and
// pipeline reads it, so it has no version of its own.
func (p *Part) AppendBinary(b []byte) ([]byte, error) {
	b = binary.AppendUvarint(b, uint64(len(p.outcomes)))
	for _, window := range slices.Sorted(maps.Keys(p.outcomes)) {
		b = binary.AppendVarint(b, window)
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(p.outcomes[window].Counted)), uint64(p.outcomes[window].Duplicate))
	}
	var labels []byte
	for i := range p.members {
		labels = append(labels, p.members[i].labels...)
	}
	b = binary.AppendUvarint(wire.AppendSized(b, labels), uint64(len(p.members)))
	for i := range p.members {
		b = p.members[i].append(b)
	}
	b = binary.AppendUvarint(b, uint64(len(p.groups)))
	for _, group := range p.groups {
		stored, err := group.AppendBinary(labels[:0])
		if err != nil {
			return nil, err
		}
		b = wire.AppendSized(b, stored)
	}
	evidence, err := p.evidence.AppendBinary(labels[:0])
	return wire.AppendSized(b, evidence), err
}

// RestorePart reads a part, and keeps nothing of data's memory.
func (e *Engine) RestorePart(data []byte) (*Part, error) {
	r, p := wire.NewReader(data), &Part{outcomes: map[int64]Outcome{}, evidence: &ner.Evidence{}}
	for range r.Count() {
		window := r.Varint()
		p.outcomes[window] = Outcome{int(r.Uvarint()), int(r.Uvarint())}
	}
	labels := r.Text()
	p.members = make([]member, r.Count())
	for i := range p.members {
		labels = p.members[i].read(r, labels)
	}
	grouped := 0
	for range r.Count() {
		group, err := e.Pipeline.RestoreGroup(r.Sized())
		if err != nil {
			return nil, err
		}
		p.groups, grouped = append(p.groups, group), grouped+group.Len()
	}
	if err := p.evidence.UnmarshalBinary(r.Sized()); err != nil || r.Cut() || grouped != len(p.members) {
		return nil, errors.Join(errDamagedPart, err)
	}
	return p, nil
}

func (m *member) append(b []byte) []byte {
	for _, n := range [...]int64{m.at, int64(len(m.labels)), int64(m.localIDEnd), int64(m.idEnd), int64(m.length), int64(-m.joins)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	b = binary.LittleEndian.AppendUint64(b, m.wording)
	b = binary.AppendUvarint(b, uint64(m.checksum))
	return m.shape.append(wire.AppendFlags(append(b, m.lang[:]...), m.repost, m.sensitive))
}

// read takes the member's labels from the front of some, and returns the rest.
func (m *member) read(r *wire.Reader, labels string) string {
	m.at, m.labels = int64(r.Uvarint()), labels[:r.Below(len(labels)+1)]
	m.localIDEnd = uint16(r.Below(len(m.labels) + 1))
	m.idEnd, m.length, m.joins = uint16(r.Below(int(m.localIDEnd)+1)), int32(r.Uvarint()), -int32(r.Uvarint())
	m.wording, m.checksum = r.Uint64(), uint32(r.Uvarint())
	copy(m.lang[:], r.Bytes(uint64(len(m.lang))))
	r.Flags(&m.repost, &m.sensitive)
	m.shape.read(r)
	m.hashLabels()
	return labels[len(m.labels):]
}

func (s *shape) append(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, s.opening), s.closing)
	for _, word := range s.sketch {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return wire.AppendFlags(binary.AppendUvarint(b, uint64(s.hashtags)), s.hasLink, s.isCheer, s.isFoul)
}

func (s *shape) read(r *wire.Reader) {
	s.opening, s.closing = r.Uint64(), r.Uint64()
	for i := range s.sketch {
		s.sketch[i] = r.Uint64()
	}
	s.hashtags = uint8(r.Uvarint())
	r.Flags(&s.hasLink, &s.isCheer, &s.isFoul)
}
