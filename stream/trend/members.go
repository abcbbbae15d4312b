package trend

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// members returns the posts that count in a window, one for each id. It also returns how many
// copies it dropped that were in no earlier window.
func (e *Engine) members(window int64, posts []*Post, mute *Mute) (kept []*Post, duplicates int) {
	start, end := e.Windows.Start(window), e.Windows.End(window)
	previousEnd := e.Windows.End(window - 1)
	kept = make([]*Post, 0, len(posts))
	byID := make(map[string]int32, len(posts))
	for _, p := range posts {
		if p.Time.Before(start) || !p.Time.Before(end) || !e.Langs.Keeps(p.Lang) || mute.Author(p.Author) {
			continue
		}
		if p.ID != "" {
			if at, seen := byID[p.ID]; seen {
				if compareCopies(p, kept[at]) < 0 {
					p, kept[at] = kept[at], p
				}
				if !p.Time.Before(previousEnd) {
					duplicates++
				}
				continue
			}
			byID[p.ID] = int32(len(kept))
		}
		kept = append(kept, p)
	}
	return kept, duplicates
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
