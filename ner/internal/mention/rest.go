package mention

import (
	"hybridseg/internal/slab"
	"hybridseg/ner/internal/ledger"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// All that a Window knows of the rest of its window is rows of counts, which docs/state.md specifies.
// These are their kinds.
const (
	wordingRow = iota
	phraseRow
	nameRow
	endsRow
	acceptedRow
	guessedRow
)

func key(kind uint64, h lexicon.Hash) uint64 { return uint64(h)&^7 | kind }

// An account holds a row as these posts count it. Either part is nil until it has a count.
type account struct {
	fresh []int32
	heard []int32 // by the posts whose wording the rest of the window has counted
}

// own returns a column's count in these posts.
func (a account) own(column int) (count int32) {
	for _, row := range [][]int32{a.fresh, a.heard} {
		if row != nil {
			count += row[column]
		}
	}
	return count
}

// books keep a window's accounts.
type books struct {
	rest *ledger.Sum
	rows slab.Slab[int32]
}

func (b *books) newRow(columns int) []int32 {
	row := b.rows.Take(columns)
	clear(row)
	return row
}

// rowFor returns the part of an account that a post counts toward.
func (b *books) rowFor(post *Post, a *account, columns int) []int32 {
	row := &a.fresh
	if post.heard {
		row = &a.heard
	}
	if *row == nil {
		*row = b.newRow(columns)
	}
	return *row
}

// total returns a row for the whole window. Heard posts matter only where the rest has forgotten them.
func (b *books) total(key uint64, a account, columns int) []int32 {
	if b.rest.Len() == 0 && a.fresh != nil {
		return a.fresh
	}
	row := b.newRow(columns)
	b.rest.Read(key, row)
	for i, count := range a.heard {
		row[i] = max(row[i], count)
	}
	for i, count := range a.fresh {
		row[i] += count
	}
	return row
}

const phraseColumns = 4 + segment.MaxVoters

func (w *Window) restOfPhrase(h lexicon.Hash) (segment.Counts, bool) {
	var row [phraseColumns]int32
	known := w.Rest.Read(key(phraseRow, h), row[:])
	return segment.Counts{
		Occurrences: row[0], Segments: row[1], Confidence: row[2], Credit: row[3], Marks: [segment.MaxVoters]int32(row[4:]),
	}, known
}

// Added returns what a window's posts add to the rest, once Find has been through them.
func Added(w *Window) ledger.Sheet {
	var added ledger.Draft
	added.Grow(len(w.Posts)+len(w.Split.Phrases)/2+2*len(w.names.all), len(w.Posts)+2*len(w.Split.Phrases)+24*len(w.names.all))
	copies := make(map[lexicon.Hash]int32, len(w.Posts))
	for i := range w.Posts {
		copies[w.Posts[i].Wording] += int32(w.Posts[i].copies)
	}
	for i := range w.Posts {
		if post := &w.Posts[i]; !post.Silent && !post.heard {
			added.Add(key(wordingRow, post.Wording), copies[post.Wording])
		}
	}
	for h, c := range w.Split.Added() {
		row := [phraseColumns]int32{c.Occurrences, c.Segments, c.Confidence, c.Credit}
		copy(row[4:], c.Marks[:])
		added.Add(key(phraseRow, h), row[:]...)
	}
	for _, n := range w.names.all {
		added.Add(key(nameRow, n.Hash), n.account.fresh...)
		added.Add(key(acceptedRow, n.Hash), n.accepted.fresh...)
	}
	for id, a := range w.names.ends {
		added.Add(key(endsRow, w.Split.Phrases[id].Hash), a.fresh...)
	}
	for key, a := range w.guessed {
		added.Add(key, a.fresh...)
	}
	return added.Sheet()
}
