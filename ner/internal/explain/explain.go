// Package explain works out what a window's own methods have no need of: how often each phrase
// came out whole, and which split came second.
package explain

import (
	"cmp"
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/mention"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// A Use counts what happened to a phrase in the posts that are not silent.
type Use struct {
	Occurrences, Whole int
	Marks              [segment.MaxVoters]int // by each weak recogniser
}

// Uses returns one for every phrase that could be a segment.
func Uses(w *mention.Window) map[lexicon.Hash]Use {
	uses := map[lexicon.Hash]Use{}
	for i := range w.Posts {
		post := &w.Posts[i]
		if post.Silent {
			continue
		}
		count := func(r analysis.Run, add func(*Use)) {
			use := uses[post.Hash(r)]
			add(&use)
			uses[post.Hash(r)] = use
		}
		for _, s := range w.Split.Candidates(i) {
			count(mention.RunOf(s), func(u *Use) { u.Occurrences++ })
		}
		for _, s := range w.Segments(post) {
			count(mention.RunOf(s), func(u *Use) { u.Whole++ })
		}
		for _, vote := range post.Votes {
			count(analysis.Run{Start: int(vote.Start), Len: int(vote.Len)}, func(u *Use) {
				for voter := range u.Marks {
					u.Marks[voter] += int(vote.Voters >> voter & 1)
				}
			})
		}
	}
	return uses
}

// Stickiness returns a segment's: by the window if that has evidence on it, or else by the lexicon.
func Stickiness(w *mention.Window, post *mention.Post, s segment.Segment) float64 {
	if s.Phrase != segment.NoPhrase {
		return w.Split.Phrases[s.Phrase].Stickiness
	}
	if at, known := slices.BinarySearchFunc(post.Known, s, func(k segment.Known, s segment.Segment) int {
		return cmp.Or(int(k.Start)-s.Start, int(k.Len)-s.Len)
	}); known {
		return float64(post.Known[at].Stickiness.Value())
	}
	return float64(post.Words[s.Start].Stickiness.Value())
}
