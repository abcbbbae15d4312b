package thing

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"hybridseg/internal/wire"
)

// Append appends the form that Read reads, which docs/state.md specifies. Equal memories give equal bytes.
func (m *Memory) Append(b []byte) []byte {
	b = binary.AppendUvarint(b, uint64(len(m.things)))
	for _, id := range slices.Sorted(maps.Keys(m.things)) {
		b = m.things[id].append(b)
	}
	b = binary.AppendUvarint(b, uint64(len(m.lessons)))
	for _, name := range slices.Sorted(maps.Keys(m.lessons)) {
		l := m.lessons[name]
		b = appendTimes(wire.AppendSized(wire.AppendSized(b, name), l.Type), l.learned, l.confirmed, l.until)
	}
	return b
}

func (t *thing) texts() []*string {
	return []*string{&t.ID, &t.Key, &t.Name, &t.Type, &t.Wikipedia, &t.Wikidata, &t.Description}
}

func (t *thing) append(b []byte) []byte {
	for _, text := range t.texts() {
		b = wire.AppendSized(b, *text)
	}
	b = binary.AppendUvarint(b, uint64(len(t.FormerIDs)))
	for _, id := range t.FormerIDs {
		b = wire.AppendSized(b, id)
	}
	b = appendTimes(t.fame.append(t.typeHold.append(b)), t.burst.began, t.burst.lastSeen)
	b = binary.AppendUvarint(b, uint64(len(t.ties)))
	for _, tie := range slices.SortedFunc(slices.Values(t.ties), func(a, b *tie) int { return strings.Compare(a.name, b.name) }) {
		if b = append(tie.hold.append(wire.AppendSized(b, tie.name)), 0); tie.lasting {
			b[len(b)-1] = 1
		}
	}
	return b
}

func (h hold) append(b []byte) []byte { return appendTimes(wire.AppendAmount(b, h.weight), h.at) }

func readHold(r *wire.Reader) hold { return hold{r.Amount(), r.Varint()} }

func appendTimes(b []byte, times ...int64) []byte {
	for _, t := range times {
		b = binary.AppendVarint(b, t)
	}
	return b
}

// Read replaces the memory with a stored one.
func (m *Memory) Read(r *wire.Reader) {
	*m = Memory{map[string]*thing{}, map[string]*tie{}, map[string]Lesson{}}
	for range r.Count() {
		t := &thing{}
		for _, text := range t.texts() {
			*text = r.Text()
		}
		for range r.Count() {
			t.FormerIDs = append(t.FormerIDs, r.Text())
		}
		t.typeHold, t.fame, t.burst = readHold(r), readHold(r), burst{r.Varint(), r.Varint()}
		for range r.Count() {
			m.add(&tie{r.Text(), t, readHold(r), r.Uvarint() == 1})
		}
		m.things[t.ID] = t
	}
	for range r.Count() {
		name := r.Text()
		m.lessons[name] = Lesson{r.Text(), r.Varint(), r.Varint(), r.Varint()}
	}
}

func (m *Memory) add(t *tie) {
	if m.ties[t.name] == nil {
		m.ties[t.name], t.thing.ties = t, append(t.thing.ties, t)
	}
}

// ReadFormat1 replaces the memory with the ties of a baseline of format 1. Each says which key and
// type an alias last stood for, and when.
func (m *Memory) ReadFormat1(r *wire.Reader) {
	*m = Memory{map[string]*thing{}, map[string]*tie{}, map[string]Lesson{}}
	for range r.Count() {
		alias, key, entityType := r.Text(), r.Text(), r.Text()
		seen, id := hold{lastingHold, int64(r.Uvarint())}, idOf(1, key)
		if m.things[id] == nil {
			m.things[id] = &thing{Identity: Identity{ID: id, Key: key, Type: entityType}, fame: seen}
		}
		m.add(&tie{name: alias, thing: m.things[id], hold: seen})
		m.add(&tie{name: key, thing: m.things[id], hold: seen})
	}
}
