package post

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// A record is what an object or a row has of the known paths.
type record struct {
	members []member
	shape   int
	fields  uint64 // a bit for each that it has
	raw     string // an object's JSON
}

// A member is a value at a known path.
type member struct {
	value
	meaning
	path      *path
	key       string // the column or the outermost key that it came from
	rest      string // of a column's name, after a path that nests: content, of reblog.content
	inherited bool   // from the row around a wrapper's columns
}

// Members that are worse than any other of their field have these added to their ranks.
const inheritedRank, emptyRank = 1 << 8, 1 << 9

// readObject returns an object's record. Like all others, it lasts until the batch's members are cut back.
func (b *batch) readObject(object gjson.Result) record {
	start := len(b.members)
	b.takeAll("", b.paths, object.Raw)
	r := b.recordFrom(start)
	r.raw = object.Raw
	return r
}

// takeAll gathers the members of the object at the path parent.
func (b *batch) takeAll(key string, parent *path, object string) {
	for name, v := range jsonMembers(object) {
		if key == "" {
			b.take(name, parent, name, v)
		} else {
			b.take(key, parent, name, v)
		}
	}
}

// take gathers a value if its name is known, and what is known inside it.
func (b *batch) take(key string, parent *path, name string, v value) {
	if v.kind == gjson.Null {
		return
	}
	var p *path
	if b.named && parent == b.paths {
		p = b.Columns.find(name)
	}
	if p == nil {
		p = b.follow(key, parent, name, v)
	}
	if p == nil {
		return
	}
	if v = v.unescaped(); (p.leads || v.cell) && (p.nests || p.scalar[unmarked].field != fieldText) {
		v = v.opened()
	}
	if v.kind == gjson.JSON {
		v = v.unwrapped()
	}
	b.members = append(b.members, member{value: v, path: p, key: key})
	if p.leads && v.isObject() {
		b.takeAll(key, p, v.text)
	}
}

// follow returns a name's path. If the name is a data frame's, and goes through a path that nests,
// the value is gathered there.
func (b *batch) follow(key string, p *path, name string, v value) *path {
	nested := false
	for i := 0; i < len(name) && p != nil; i++ {
		if letter := letterAt(name, i); letter != ignored {
			p = p.next[letter]
			continue
		}
		if name[i] != '.' && name[i] != '/' || i+1 == len(name) {
			continue
		}
		if isMongoType(name[i+1:]) {
			break
		}
		if p.nests && !nested {
			b.members, nested = append(b.members, member{value: v.unescaped(), path: p, key: key, rest: name[i+1:]}), true
		}
	}
	if p == nil || !p.known || nested && p.scalar[unmarked].field == fieldText {
		return nil
	}
	return p
}

// recordFrom makes a record of the latest members: it finds their shape, and so their meanings.
func (b *batch) recordFrom(start int) record {
	r := record{members: b.members[start:], shape: unmarked}
	for i := range r.members {
		m := &r.members[i]
		for _, mark := range m.path.marks {
			if m.kind != gjson.JSON && !m.isEmpty() && !m.inherited && strings.HasPrefix(m.text, mark.prefix) {
				r.shape = min(r.shape, mark.shape)
			}
		}
	}
	for i := range r.members {
		m := &r.members[i]
		m.meaning = m.meaningIn(r.shape, b.table != nil)
		r.fields |= 1 << m.field
	}
	return r
}

func (m *member) meaningIn(shape int, inTable bool) meaning {
	scalar, compound := m.path.scalar[shape], m.path.compound[shape]
	if scalar.rank >= columnRank && !inTable || scalar.field == fieldText && m.kind != gjson.String && !inTable {
		scalar = meaning{}
	}
	switch {
	case m.rest != "":
		return compound
	case m.kind != gjson.JSON && scalar.field != noField:
		return scalar
	case scalar.field == fieldLang, scalar.field == fieldTime, scalar.field == fieldDate: // a list, or one to reject by name
		return scalar
	case m.kind == gjson.JSON, compound.field < firstNested, holdsJSON(m.text), m.path.name == "payload":
		return compound
	}
	return meaning{}
}

func (m *member) isEmpty() bool { return m.text == "" || m.cell && isMissing(m.text) }

func (r *record) describe() string {
	if r.raw == "" {
		return "the row"
	}
	return fmt.Sprintf("%.40q", r.raw)
}

func (r *record) has(f field) bool { return r.fields&(1<<f) != 0 }

// all yields the members of a field.
func (r *record) all(f field) iter.Seq[*member] {
	return func(yield func(*member) bool) {
		for i := 0; r.has(f) && i < len(r.members); i++ {
			if r.members[i].field == f && !yield(&r.members[i]) {
				return
			}
		}
	}
}

// some reports whether any value of a field passes a test.
func (r *record) some(f field, test func(string) bool) bool {
	for m := range r.all(f) {
		if !m.isEmpty() && test(m.text) {
			return true
		}
	}
	return false
}

// absent stands for a member that a record lacks.
var absent member

// best returns the best member of a field, or absent.
func (r *record) best(f field) *member {
	best, bestRank := &absent, 2*emptyRank
	for m := range r.all(f) {
		rank := int(m.rank)
		if m.inherited {
			rank += inheritedRank
		}
		if m.isEmpty() && rank > 0 {
			rank += emptyRank
		}
		if rank < bestRank {
			best, bestRank = m, rank
		}
	}
	return best
}

// get returns the best value of a field that is no text.
func (r *record) get(f field) string {
	if !r.has(f) {
		return ""
	}
	m := r.best(f)
	if m.cell {
		return cleanCell(m.text)
	}
	return strings.TrimSpace(m.text)
}

// list returns the best value of a field that holds a list or an object.
func (r *record) list(f field) gjson.Result { return r.best(f).opened().json() }

// inner returns the record of a field that nests, whether it is an object or spread over columns.
// A wrapper's columns are only some of a row's, so the others count too.
func (b *batch) inner(r *record, f field) record {
	start, p := len(b.members), r.best(f).path
	for _, m := range r.members {
		switch {
		case m.path == p && m.rest != "":
			b.take(m.key, b.paths, m.rest, m.value)
		case m.path == p && m.isObject():
			b.takeAll(m.key, b.paths, m.text)
		case f != fieldOriginal && m.field != noField && m.field < firstNested && m.field != fieldText:
			m.inherited = true
			b.members = append(b.members, m)
		}
	}
	return b.recordFrom(start)
}
