package mention

import (
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/segment"
	"hybridseg/segment/token"
)

// A Candidate is a run of a post's tokens that may be a name.
type Candidate struct {
	Post *Post
	analysis.Run
	Name    *Name
	Guesses analysis.Guesses // the tagger's, on exactly this run
	phrase  int              // index into the window's Split.Phrases, or segment.NoPhrase
	buried  bool             // it is inside a segment, and so not in its name's tally
	fedBack bool             // it is a mention only by feedback
}

// RunOf returns the tokens of a segment.
func RunOf(s segment.Segment) analysis.Run { return analysis.Run{Start: s.Start, Len: s.Len} }

func (c *Candidate) tokens() []analysis.Token { return c.Post.Tokens[c.Start:c.End()] }

func (c *Candidate) first() *analysis.Token { return &c.Post.Tokens[c.Start] }

func (c *Candidate) last() *analysis.Token { return &c.Post.Tokens[c.End()-1] }

func (c *Candidate) isHashtag() bool { return c.first().Kind == token.Hashtag }

// gatherCandidates returns the segments that keep accepts, in order, and tallies them by name. A
// hashtag that nothing has voted for makes no name of its own, but is a candidate if it spells one.
func gatherCandidates(w *Window, keep func(*Post, segment.Segment) bool) []Candidate {
	candidates := slices.Grow(w.candidates[:0], 3*len(w.Posts))
	for i := range w.Posts {
		post := &w.Posts[i]
		if post.Foreign || post.OtherLanguage {
			continue
		}
		for _, s := range w.Segments(post) {
			if !keep(post, s) {
				continue
			}
			candidates = append(candidates, Candidate{Post: post, Run: RunOf(s), Guesses: post.Guesses.On(RunOf(s)), phrase: s.Phrase})
			if c := &candidates[len(candidates)-1]; s.Phrase != segment.NoPhrase || !c.isHashtag() {
				w.names.count(c)
			}
		}
	}
	for i := range candidates {
		if c := &candidates[i]; c.Name == nil && w.names.has(c) {
			w.names.count(c)
		}
	}
	for _, n := range w.names.all {
		w.names.addUp(n)
	}
	w.candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return c.Name == nil })
	return w.candidates
}
