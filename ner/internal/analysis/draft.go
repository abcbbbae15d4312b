package analysis

import (
	"sync"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// A draft is a Post in the making, in memory that the next one reuses.
type draft struct {
	Post
	text     feature.Post
	labelled lang.Post
	spans    []tagger.Span
	entries  []lexicon.Entry
	bytes    []byte
}

var drafts = sync.Pool{New: func() any { return &draft{} }}

func newDraft() *draft { return drafts.Get().(*draft) }

func (d *draft) release() {
	d.Post = Post{
		Tokens: d.Tokens[:0], Words: d.Words[:0], Known: d.Known[:0], Hashtags: d.Hashtags[:0],
		Guesses: d.Guesses[:0], Votes: d.Votes[:0], Listings: d.Listings[:0],
	}
	drafts.Put(d)
}
