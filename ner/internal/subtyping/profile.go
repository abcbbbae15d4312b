package subtyping

import (
	"sort"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A profiler makes one profile at a time, in the memory of the last.
type profiler struct {
	last    subtype.Profile
	decoder analysis.Decoder
	post    analysis.Post
	long    map[analysis.Stored]*analysis.Post
}

func (p *profiler) profile(e *coref.Entity, sample []sampled) *subtype.Profile {
	p.last = subtype.Profile{Name: e.Name, Type: e.Type, Words: p.last.Words[:0], Context: p.last.Context[:0]}
	for _, key := range token.Keys(e.Key) {
		p.last.Words = append(p.last.Words, lexicon.HashWord(key))
	}
	for _, s := range sample {
		p.last.Context = appendContext(p.last.Context, p.decode(s.post), s.start, s.end)
	}
	return &p.last
}

// decode keeps a long post, which may be a sample of thousands of entities. Any other lasts until the next call.
func (p *profiler) decode(stored analysis.Stored) *analysis.Post {
	const longest = 4096 // stored bytes
	if len(stored) <= longest {
		p.decoder.Reset(0)
		p.decoder.Decode(&p.post, stored)
		return &p.post
	}
	if p.long == nil {
		p.long = map[analysis.Stored]*analysis.Post{}
	}
	post := p.long[stored]
	if post == nil {
		post = &analysis.Post{}
		new(analysis.Decoder).Decode(post, stored)
		p.long[stored] = post
	}
	return post
}

// appendContext appends the words around the mention between two byte offsets.
func appendContext(context []lexicon.Hash, post *analysis.Post, from, to int32) []lexicon.Hash {
	start := sort.Search(len(post.Tokens), func(i int) bool { return post.Tokens[i].Start >= from })
	end := sort.Search(len(post.Tokens), func(i int) bool { return post.Tokens[i].Start >= to })
	for i := max(0, start-subtype.Reach); i < min(len(post.Words), end+subtype.Reach); i++ {
		word := post.Words[i].Hash
		if word != 0 && (i < start || i >= end) {
			context = append(context, word)
		}
		if i != start-1 {
			continue
		}
		if t := post.Tokens[i]; t.Kind == token.Punct {
			word = lexicon.HashWord(post.Text[t.Start:t.End])
		}
		if word != 0 {
			context = append(context, subtype.Before(word))
		}
	}
	return context
}
