package lexicon

import (
	"bufio"
	"bytes"
	"slices"
)

// PriorTypes is how many types of name a TypePrior covers.
const PriorTypes = 6

// A TypePrior says what share of a word's uses are likely to be in names of each type. Each share is
// a level of four bits, 15 times its square root, with the first type's in the highest.
type TypePrior [PriorTypes / 2]byte

// Level returns the level of one type.
func (p TypePrior) Level(kind int) int { return int(p[kind/2]>>(4-4*(kind%2))) & 15 }

func (p TypePrior) appendTo(b []byte) []byte { return append(b, p[:]...) }

// A KnownType is one more than the index of the type that a knowledge base gives a whole name, or 0.
type KnownType uint8

func (k KnownType) appendTo(b []byte) []byte { return append(b, byte(k)) }

// TypePriors gives words their TypePrior, and some names their KnownType. It is safe for concurrent use.
type TypePriors struct {
	words, names table
	body         []byte
}

// NewTypePriors takes words by their keys.
func NewTypePriors(words map[string]TypePrior) *TypePriors {
	records := make(map[Hash]*TypePrior, len(words))
	for key, prior := range words {
		records[HashWord(key)] = &prior
	}
	p, _ := DecodeTypePriors(appendTable(nil, records))
	return p
}

// WithNames returns priors that also know some names. p must know none.
func (p *TypePriors) WithNames(names map[Hash]KnownType) *TypePriors {
	records := make(map[Hash]*KnownType, len(names))
	for h, known := range names {
		records[h] = &known
	}
	p, _ = DecodeTypePriors(appendTable(slices.Clone(p.body), records))
	return p
}

func appendTable[R record](b []byte, records map[Hash]*R) []byte {
	body := bytes.NewBuffer(b)
	w := bufio.NewWriter(body)
	writeTable(w, inOrder(records))
	_ = w.Flush() // memory cannot fail
	return body.Bytes()
}

// DecodeTypePriors reads in place what AppendBinary wrote, and reports whether data holds exactly that.
func DecodeTypePriors(data []byte) (*TypePriors, bool) {
	p := &TypePriors{body: data}
	words, rest, ok := cutTable(data, len(TypePrior{}))
	if p.words = words; len(rest) > 0 {
		p.names, rest, ok = cutTable(rest, 1)
	}
	return p, ok && len(rest) == 0
}

// AppendBinary appends the form that DecodeTypePriors reads.
func (p *TypePriors) AppendBinary(b []byte) ([]byte, error) { return append(b, p.body...), nil }

// Of looks up a word.
func (p *TypePriors) Of(h Hash) (prior TypePrior, known bool) {
	known = copy(prior[:], p.words.find(h)) > 0
	return prior, known
}

// TypeOfName looks up a whole name, of any number of words. p may be nil.
func (p *TypePriors) TypeOfName(h Hash) KnownType {
	if p != nil && p.names.starts != nil {
		if record := p.names.find(h); record != nil && record[0] <= PriorTypes {
			return KnownType(record[0])
		}
	}
	return 0
}
