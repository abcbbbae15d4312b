package story

import (
	"encoding/binary"
	"errors"

	"hybridseg/internal/wire"
)

var errDamaged = errors.New("the stored stories are damaged")

// AppendBinary appends the form that UnmarshalBinary reads. Equal memories give equal bytes.
func (m *Memory) AppendBinary(data []byte) ([]byte, error) {
	number := func(n uint64) { data = binary.AppendUvarint(data, n) }
	text := func(s string) { data = wire.AppendSized(data, s) }
	number(uint64(m.through))
	number(uint64(len(m.traces)))
	for _, t := range m.traces {
		text(t.id)
		number(uint64(t.started))
		number(uint64(t.seen))
		text(t.title)
		number(uint64(len(t.formerIDs)))
		for _, id := range t.formerIDs {
			text(id)
		}
		number(uint64(len(t.marks)))
		for _, mark := range t.marks {
			text(mark.id)
			text(mark.letters)
			number(mark.voices)
		}
	}
	return data, nil
}

// UnmarshalBinary replaces the memory with a stored one. No data is an empty memory.
func (m *Memory) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		*m = Memory{}
		return nil
	}
	r := wire.NewReader(data)
	read := Memory{through: int64(r.Uvarint())}
	for n := r.Uvarint(); n > 0 && !r.Cut(); n-- {
		t := trace{id: string(r.Sized()), started: int64(r.Uvarint()), seen: int64(r.Uvarint()), title: r.Text()}
		for n := r.Uvarint(); n > 0 && !r.Cut(); n-- {
			t.formerIDs = append(t.formerIDs, string(r.Sized()))
		}
		for n := r.Uvarint(); n > 0 && !r.Cut(); n-- {
			t.marks = append(t.marks, mark{string(r.Sized()), string(r.Sized()), r.Uvarint()})
		}
		read.traces = append(read.traces, t)
	}
	if r.Cut() || r.More() {
		return errDamaged
	}
	*m = read
	return nil
}
