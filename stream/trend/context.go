package trend

import (
	"encoding/binary"
	"errors"
	"hash/crc64"
	"maps"
	"slices"
	"time"

	"hybridseg/internal/wire"
	"hybridseg/ner"
)

// A Context is what a cohort is judged with: the evidence of the earlier cohorts in its first
// window, and the names that the stream has taught. The zero value is empty.
type Context struct {
	sum     ner.Context
	parts   map[uint64]*evidence // by digest
	lessons map[string]string    // each name's type
}

// evidence is one cohort's.
type evidence struct {
	Cohort
	*ner.Evidence
	stored []byte
	digest uint64
}

var digestTable = crc64.MakeTable(crc64.ISO)

func newEvidence(cohort Cohort, found *ner.Evidence) *evidence {
	head := binary.AppendVarint(binary.AppendVarint(nil, cohort.From), cohort.Pane)
	stored, _ := found.AppendBinary(head) // writing to memory cannot fail
	return &evidence{cohort, found, stored, crc64.Checksum(stored, digestTable)}
}

func appendEvidence(b []byte, all []*evidence) []byte {
	b = binary.AppendUvarint(b, uint64(len(all)))
	for _, e := range all {
		b = wire.AppendSized(b, e.stored)
	}
	return b
}

func readEvidence(r *wire.Reader) (all []*evidence) {
	for range r.Count() {
		stored := slices.Clone(r.Sized())
		body := wire.NewReader(stored)
		e := &evidence{Cohort{From: body.Varint(), Pane: body.Varint()}, &ner.Evidence{}, stored, crc64.Checksum(stored, digestTable)}
		if e.UnmarshalBinary(body.Rest()) != nil {
			r.Fail()
			return nil
		}
		all = append(all, e)
	}
	return all
}

// MoveTo makes it the context of the cohorts whose first window is from. open must have the earlier
// cohorts of that window, but for those whose last window the memory has learned. Moving on by one
// window costs only the evidence that comes and goes.
func (c *Context) MoveTo(e *Engine, from int64, open []*Judged, m *Memory) {
	wanted := map[uint64]*evidence{}
	want := func(found *evidence) {
		if found != nil && found.From < from && from <= found.Pane {
			wanted[found.digest] = found
		}
	}
	for _, j := range open {
		want(j.evidence)
	}
	for _, retired := range m.retired {
		want(retired)
	}
	c.become(wanted, maps.Collect(m.things.Lessons(e.Windows.End(from))))
}

func (c *Context) become(parts map[uint64]*evidence, lessons map[string]string) {
	for digest, found := range c.parts {
		if parts[digest] == nil {
			c.sum.Remove(found.Evidence)
		}
	}
	for digest, found := range parts {
		if c.parts[digest] == nil {
			c.sum.Add(found.Evidence)
		}
	}
	if !maps.Equal(lessons, c.lessons) {
		c.sum.Teach(lessons)
	}
	c.parts, c.lessons = parts, lessons
}

// ContextWith returns the context of one more post, after the memory's last window and some posts since.
func (m *Memory) ContextWith(p *ner.Pipeline, posts []*ner.Analysis) *ner.Context {
	var sum ner.Context
	sum.Teach(maps.Collect(m.things.Lessons(m.learned.Add(time.Millisecond))))
	if len(posts) > 0 {
		_, found := p.Judge(posts, &sum)
		sum.Add(found)
	}
	return &sum
}

// AppendBinary appends the form in which a context goes to another consumer of the same release.
func (c *Context) AppendBinary(b []byte) ([]byte, error) {
	b = binary.AppendUvarint(appendEvidence(b, slices.Collect(maps.Values(c.parts))), uint64(len(c.lessons)))
	for name, entityType := range c.lessons {
		b = wire.AppendSized(wire.AppendSized(b, name), entityType)
	}
	return b, nil
}

// UnmarshalBinary replaces the context with a stored one.
func (c *Context) UnmarshalBinary(data []byte) error {
	r, parts, lessons := wire.NewReader(data), map[uint64]*evidence{}, map[string]string{}
	for _, found := range readEvidence(r) {
		parts[found.digest] = found
	}
	for range r.Count() {
		name := r.Text()
		lessons[name] = r.Text()
	}
	if r.Cut() {
		return errors.New("a stored context is damaged")
	}
	c.become(parts, lessons)
	return nil
}
