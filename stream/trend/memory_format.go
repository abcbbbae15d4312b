package trend

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"hybridseg/internal/wire"
)

// memoryFormat is a stored memory's first byte. docs/state.md specifies the rest.
const memoryFormat = 2

var errDamagedMemory = errors.New("the stored baseline is damaged")

// A section is a named part of a stored memory. One that is missing is empty, so a release may add some.
type section struct {
	name   string
	append func([]byte) []byte
	read   func(*wire.Reader)
}

func (m *Memory) sections() []section {
	return []section{
		{"times", m.appendTimes, m.readTimes},
		{"names", m.names.Append, m.names.Read},
		{"things", m.things.Append, m.things.Read},
		{"phrases", m.phrases.Append, m.phrases.Read},
		{"stories", m.appendStories, m.readStories},
		{"evidence", func(b []byte) []byte { return appendEvidence(b, m.retired) }, func(r *wire.Reader) { m.retired = readEvidence(r) }},
	}
}

func (m *Memory) appendTimes(b []byte) []byte {
	return binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(b, m.learned.UnixMilli()), m.since), m.through)
}

func (m *Memory) readTimes(r *wire.Reader) {
	m.learned, m.since, m.through = time.UnixMilli(r.Varint()), r.Varint(), r.Varint()
}

func (m *Memory) appendStories(b []byte) []byte {
	b, _ = m.stories.AppendBinary(b) // writing to memory cannot fail
	return b
}

func (m *Memory) readStories(r *wire.Reader) {
	if m.stories.UnmarshalBinary(r.Rest()) != nil {
		r.Fail()
	}
}

// MarshalBinary returns the form that UnmarshalBinary reads. Equal memories give equal bytes.
func (m *Memory) MarshalBinary() ([]byte, error) {
	sections := m.sections()
	data, content := binary.AppendUvarint([]byte{memoryFormat}, uint64(len(sections))), []byte{}
	for _, s := range sections {
		content = s.append(content[:0])
		data = wire.AppendSized(wire.AppendSized(data, s.name), content)
	}
	return data, nil
}

// UnmarshalBinary replaces the memory with a stored one, of this format or the first. No data is an empty memory.
func (m *Memory) UnmarshalBinary(data []byte) error {
	var read Memory
	r := wire.NewReader(data[min(1, len(data)):])
	switch {
	case len(data) == 0:
	case data[0] == 1:
		read.since, read.through = int64(r.Uvarint()), int64(r.Uvarint())
		read.names.Read(r)
		read.things.ReadFormat1(r)
	case data[0] == memoryFormat:
		read.readSections(r)
	default:
		return fmt.Errorf("the stored baseline has format %d and this release reads up to %d: upgrade this consumer", data[0], memoryFormat)
	}
	if r.Cut() || r.More() {
		return errDamagedMemory
	}
	*m = read
	return nil
}

func (m *Memory) readSections(r *wire.Reader) {
	for range r.Count() {
		name, content := r.Text(), wire.NewReader(r.Sized())
		for _, s := range m.sections() {
			if s.name == name {
				if s.read(content); content.Cut() || content.More() {
					r.Fail()
				}
			}
		}
	}
}
