package trend

import (
	"cmp"
	"hash/maphash"
	"strings"
	"unicode/utf8"

	"hybridseg/internal/intern"
	"hybridseg/stream/lists"
)

// members returns the posts that count in a window, one for each id. It also returns how many
// copies it dropped that were in no earlier window.
func (e *Engine) members(window int64, posts []*Post, mute *lists.Mute) (kept []*Post, duplicates int) {
	start, end := e.Windows.Start(window), e.Windows.End(window)
	previousEnd := e.Windows.End(window - 1)
	kept = make([]*Post, 0, len(posts))
	byID := newIDTable(len(posts))
	for _, p := range posts {
		if p.Time.Before(start) || !p.Time.Before(end) || !e.Langs.Keeps(p.Lang) || mute.Author(p.Author) {
			continue
		}
		if p.ID != "" {
			if at, seen := byID.place(p.ID, kept); seen {
				if compareCopies(p, kept[at]) < 0 {
					p, kept[at] = kept[at], p
				}
				if !p.Time.Before(previousEnd) {
					duplicates++
				}
				continue
			}
		}
		kept = append(kept, p)
	}
	return kept, duplicates
}

// An idTable finds the place of an id among the posts that have been kept.
type idTable struct {
	numbers intern.Table
	places  []int32
}

func newIDTable(posts int) *idTable { return &idTable{intern.New(posts), make([]int32, 0, posts)} }

// place expects an id that it has not seen to be kept next.
func (t *idTable) place(id string, kept []*Post) (at int32, seen bool) {
	for h := maphash.String(hashSeed, id); ; h++ { // another id may have the same hash
		number, taken := t.numbers.Find(h)
		if !taken {
			t.numbers.Add(h)
			t.places = append(t.places, int32(len(kept)))
			return 0, false
		}
		if at = t.places[number]; kept[at].ID == id {
			return at, true
		}
	}
}

// compareCopies orders copies of one post: the earliest wins, then the longest. The other
// fields only make the choice independent of the order of arrival.
func compareCopies(a, b *Post) int {
	textA, textB := a.Analysis.Text(), b.Analysis.Text()
	return cmp.Or(
		a.Time.Compare(b.Time),
		cmp.Compare(utf8.RuneCountInString(textB), utf8.RuneCountInString(textA)),
		strings.Compare(textA, textB),
		strings.Compare(b.Author, a.Author),
		strings.Compare(b.Lang, a.Lang),
		trueFirst(a.Repost, b.Repost),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
