package lexicon

import (
	"bufio"
	"bytes"
)

// LeaningTypes is how many types of name a word can lean to.
const LeaningTypes = 6

// A Leaning says what share of a word's uses are likely to be in names of each type. Each share is
// a level of four bits, 15 times its square root, with the first type's in the highest.
type Leaning [LeaningTypes / 2]byte

// Level returns the level of one type.
func (l Leaning) Level(kind int) int { return int(l[kind/2]>>(4-4*(kind%2))) & 15 }

func (l Leaning) appendTo(b []byte) []byte { return append(b, l[:]...) }

// Leanings gives words their Leaning. It is safe for concurrent use.
type Leanings struct {
	table table
	body  []byte
}

// NewLeanings takes words by their keys.
func NewLeanings(words map[string]Leaning) *Leanings {
	records := make(map[Hash]*Leaning, len(words))
	for key, leaning := range words {
		records[HashWord(key)] = &leaning
	}
	var body bytes.Buffer
	w := bufio.NewWriter(&body)
	writeTable(w, inOrder(records))
	_ = w.Flush() // memory cannot fail
	l, _ := DecodeLeanings(body.Bytes())
	return l
}

// DecodeLeanings reads in place what AppendBinary wrote, and reports whether data holds exactly that.
func DecodeLeanings(data []byte) (*Leanings, bool) {
	table, rest, ok := cutTable(data, len(Leaning{}))
	return &Leanings{table, data}, ok && len(rest) == 0
}

// AppendBinary appends the form that DecodeLeanings reads.
func (l *Leanings) AppendBinary(b []byte) ([]byte, error) { return append(b, l.body...), nil }

// Of looks up a word.
func (l *Leanings) Of(h Hash) (leaning Leaning, known bool) {
	known = copy(leaning[:], l.table.find(h)) > 0
	return leaning, known
}
