package link

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"hybridseg/internal/envelope"
	"hybridseg/internal/wire"
	"hybridseg/ner/internal/sections"
	"hybridseg/segment/lexicon"
)

var format = envelope.Format{Name: "knowledge base", Magic: "HSEG-KNB", Version: 1}

// A Base is a knowledge base, read in place. It is safe for concurrent use. docs/linking.md
// specifies its file.
type Base struct {
	buckets offsets // of rows in senses
	senses  []byte  // rows, in the order of their names' hashes
	starts  offsets // of records in things
	things  []byte

	checksum uint32
}

// offsets say where each of some runs starts, and where the last ends.
type offsets []byte

func (o offsets) runs() int { return len(o)/4 - 1 }

// run returns nothing for a run that is not within data, as only a forged file has.
func (o offsets) run(i int, data []byte, unit int) []byte {
	if i >= o.runs() {
		return nil
	}
	start, end := uint64(binary.LittleEndian.Uint32(o[4*i:]))*uint64(unit), uint64(binary.LittleEndian.Uint32(o[4*i+4:]))*uint64(unit)
	if start > end || end > uint64(len(data)) {
		return nil
	}
	return data[start:end]
}

// Open reads a knowledge base file, which must not change afterwards.
func Open(file []byte) (*Base, error) {
	body, checksum, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	contents, whole := sections.Split(body)
	b := &Base{contents["buckets"], contents["senses"], contents["starts"], contents["things"], checksum}
	if !whole || b.buckets.runs() < 1 || b.starts.runs() < 0 {
		return nil, format.Damaged()
	}
	return b, nil
}

// Checksum differs between files with different contents.
func (b *Base) Checksum() uint32 { return b.checksum }

// Size returns how many things it holds, and how many senses of names.
func (b *Base) Size() (things, senses int) { return b.starts.runs(), len(b.senses) / rowSize }

// AppendSenses appends those of the name with a Hash, in posts of the language with a code. What the
// name means in that language alone, as "Suède" does in French, takes most of the prior.
func (b *Base) AppendSenses(senses []Sense, name lexicon.Hash, language string) []Sense {
	const ofOthers = 0.1
	from := len(senses)
	if language != "" {
		senses = b.appendRows(senses, inLanguage(name, language))
	}
	own := len(senses)
	if senses = b.appendRows(senses, name); own == from {
		return senses
	}
	kept := senses[:own]
	for _, s := range senses[own:] {
		if at := slices.IndexFunc(kept[from:], func(k Sense) bool { return k.Thing == s.Thing }); at >= 0 {
			kept[from+at].Sources |= s.Sources
		} else {
			s.Prior *= ofOthers
			kept = append(kept, s)
		}
	}
	for i := from; i < own; i++ {
		kept[i].Native = true
	}
	return kept
}

func inLanguage(name lexicon.Hash, code string) lexicon.Hash {
	return name.Then(lexicon.HashWord(code))
}

func (b *Base) appendRows(senses []Sense, name lexicon.Hash) []Sense {
	for rows := b.buckets.run(bucketOf(name, b.buckets.runs()), b.senses, rowSize); len(rows) > 0; rows = rows[rowSize:] {
		if r := row(binary.LittleEndian.Uint64(rows)); r.isOf(name) {
			senses = append(senses, r.sense())
		}
	}
	return senses
}

// Thing returns a thing, whose strings share the file's memory.
func (b *Base) Thing(id ThingID) Thing {
	record := wire.NewReader(b.starts.run(int(id), b.things, 1))
	kind, title := Kind(min(record.Uvarint(), uint64(Ambiguous))), record.Sized()
	qid, description := uint32(record.Uvarint()), record.Sized() // most records end before these
	return Thing{inPlace(title), inPlace(description), qid, kind}
}

func (t Thing) appendRecord(b []byte) []byte {
	b = wire.AppendSized(append(b, byte(t.Kind)), t.Title)
	if t.QID == 0 && t.Description == "" {
		return b
	}
	return wire.AppendSized(binary.AppendUvarint(b, uint64(t.QID)), t.Description)
}

func inPlace(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func bucketOf(name lexicon.Hash, buckets int) int {
	bucket, _ := bits.Mul64(uint64(name), uint64(buckets))
	return int(bucket)
}

// A row is a Sense, with enough of its name's hash that a stranger matches once in millions.
type row uint64

const rowSize = 8

// Where a row's fields start, in bits. The hash's lowest bits come first.
const (
	thingAt   = 24
	priorAt   = 46
	linksAt   = 51
	caseAt    = 54
	sourcesAt = 56
)

const (
	// MostThings is how many a Base can hold.
	MostThings = 1 << (priorAt - thingAt)

	priorSteps = 1<<(linksAt-priorAt) - 1 // of its square root
	mostLinks  = 1<<(caseAt-linksAt) - 1
)

func (r row) field(from, to int) uint64 { return uint64(r) >> from & (1<<(to-from) - 1) }

func (r row) isOf(name lexicon.Hash) bool { return r.field(0, thingAt) == row(name).field(0, thingAt) }

func (r row) sense() Sense {
	root := float32(r.field(priorAt, linksAt)) / priorSteps
	return Sense{
		Thing: ThingID(r.field(thingAt, priorAt)), Prior: root * root, Links: uint8(r.field(linksAt, caseAt)),
		Case: Case(r.field(caseAt, sourcesAt)), Sources: Sources(r >> sourcesAt),
	}
}
