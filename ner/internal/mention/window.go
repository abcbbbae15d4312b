package mention

import (
	"hybridseg/internal/slab"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/ledger"
	"hybridseg/segment"
)

// A Window is some posts that are segmented and recognised together. It can be loaded again and
// again, and then reuses its memory.
type Window struct {
	*Knowledge
	Posts   []Post // one for each Text
	Split   segment.Window
	Rest    *ledger.Sum // what the window's other posts have said; set before Load, and nil if there are none
	Lessons *Lessons    // likewise

	kept       slab.Strings // what a Summary keeps of the texts
	names      nameTable
	voted      []bool // for each of the split's phrases, whether it stands a chance
	candidates []Candidate
	mentions   Mentions
	guessed    map[uint64]account // by guessedKey

	decoder  analysis.Decoder
	input    []segment.Post
	segments []segment.Segment
}

// A Post is one of a window's different texts, laid out.
type Post struct {
	analysis.Post
	Silent bool // as in Text
	heard  bool // the rest of the window has counted its wording
	copies int
	index  int // in Window.Posts
}

// Load decodes some texts and segments them. voters is the number of weak recognisers.
func (w *Window) Load(texts []Text, segmenter segment.Method, voters int) {
	bytes := 0
	for _, t := range texts {
		bytes += len(t.Stored)
	}
	w.decoder.Reset(bytes)
	w.Posts, w.input = slab.Sized(w.Posts, len(texts)), slab.Sized(w.input, len(texts))
	for i, t := range texts {
		prefetchText(texts, i)
		p := &w.Posts[i]
		w.decoder.Decode(&p.Post, t.Stored)
		p.Silent, p.copies, p.index = t.Silent, t.copies, i
		p.heard = !p.Silent && w.Rest.Read(key(wordingRow, p.Wording), nil)
		w.input[i] = segment.Post{Words: p.Words, Known: p.Known, Votes: p.Votes, Silent: p.Silent, Heard: p.heard}
	}
	if w.Split.Rest = nil; w.Rest.Len() > 0 {
		w.Split.Rest = w.restOfPhrase
	}
	w.Split.Split(w.Lexicon, w.input, segmenter, voters)
	w.guessed = map[uint64]account{}
	w.names.reset(w.Knowledge, &w.Split, w.Rest)
}

// Unload lets go of the posts.
func (w *Window) Unload() {
	clear(w.Posts)
	w.Rest, w.names.rest, w.Lessons, w.kept = nil, nil, nil, slab.Strings{}
}

// Segments returns a post's best split, until the next call.
func (w *Window) Segments(p *Post) []segment.Segment {
	w.segments = w.Split.AppendSegments(w.segments[:0], p.index)
	return w.segments
}

// noMentions returns an empty list for each post, in the memory of the last window's.
func (w *Window) noMentions() Mentions {
	w.mentions = slab.Sized(w.mentions, len(w.Posts))
	for i := range w.mentions {
		w.mentions[i] = w.mentions[i][:0]
	}
	return w.mentions
}
