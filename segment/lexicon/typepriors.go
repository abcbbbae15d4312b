package lexicon

import (
	"bufio"
	"bytes"
)

// PriorTypes is how many types of name a TypePrior covers.
const PriorTypes = 6

// A TypePrior says what share of a word's uses are likely to be in names of each type. Each share is
// a level of four bits, 15 times its square root, with the first type's in the highest.
type TypePrior [PriorTypes / 2]byte

// Level returns the level of one type.
func (p TypePrior) Level(kind int) int { return int(p[kind/2]>>(4-4*(kind%2))) & 15 }

func (p TypePrior) appendTo(b []byte) []byte { return append(b, p[:]...) }

// TypePriors gives words their TypePrior. It is safe for concurrent use.
type TypePriors struct {
	table table
	body  []byte
}

// NewTypePriors takes words by their keys.
func NewTypePriors(words map[string]TypePrior) *TypePriors {
	records := make(map[Hash]*TypePrior, len(words))
	for key, prior := range words {
		records[HashWord(key)] = &prior
	}
	var body bytes.Buffer
	w := bufio.NewWriter(&body)
	writeTable(w, inOrder(records))
	_ = w.Flush() // memory cannot fail
	p, _ := DecodeTypePriors(body.Bytes())
	return p
}

// DecodeTypePriors reads in place what AppendBinary wrote, and reports whether data holds exactly that.
func DecodeTypePriors(data []byte) (*TypePriors, bool) {
	table, rest, ok := cutTable(data, len(TypePrior{}))
	return &TypePriors{table, data}, ok && len(rest) == 0
}

// AppendBinary appends the form that DecodeTypePriors reads.
func (p *TypePriors) AppendBinary(b []byte) ([]byte, error) { return append(b, p.body...), nil }

// Of looks up a word.
func (p *TypePriors) Of(h Hash) (prior TypePrior, known bool) {
	known = copy(prior[:], p.table.find(h)) > 0
	return prior, known
}
