package feature

import (
	"slices"
	"sync"

	"hybridseg/ner/tagger"
	"hybridseg/segment/token"
)

// A punctuated post is a copy with a comma at the end of each line that has no sign of its own.
type punctuated struct {
	Post
	origins []int // each token's index in the original, or for a comma the next one's
}

var punctuatedPosts = sync.Pool{New: func() any { return new(punctuated) }}

// SpansByLine appends the spans that tag finds, taking a line break for a comma. Taggers learn from
// corpora that have lost their line breaks, and would read a list of names as one long name.
func (r *Reader) SpansByLine(spans []tagger.Span, p *Post, tag func([]tagger.Span, *Post) []tagger.Span) []tagger.Span {
	if len(p.Tokens) == 0 || !slices.ContainsFunc(p.Tokens[1:], startsLine) {
		return tag(spans, p)
	}
	q := punctuatedPosts.Get().(*punctuated)
	defer punctuatedPosts.Put(q)
	q.fill(p, r.Word(",", token.Punct))
	kept := len(spans)
	spans = tag(spans, &q.Post)
	for _, span := range spans[kept:] {
		tokens := q.Tokens[span.Start:][:span.Len]
		if !slices.ContainsFunc(tokens[1:], startsLine) && !slices.ContainsFunc(tokens, func(t token.Token) bool { return t.Start == t.End }) {
			span.Start = q.origins[span.Start]
			spans[kept], kept = span, kept+1
		}
	}
	return spans[:kept]
}

func startsLine(t token.Token) bool { return t.Gap == token.NewLine }

func (q *punctuated) fill(p *Post, comma *Word) {
	q.Text, q.Style, q.lexicon = p.Text, p.Style, p.lexicon
	q.Tokens, q.Words, q.Phrases, q.origins = q.Tokens[:0], q.Words[:0], q.Phrases[:0], q.origins[:0]
	phrases := p.Phrases
	for i, t := range p.Tokens {
		if i > 0 && startsLine(t) && p.Tokens[i-1].Kind.InPhrase() {
			end := p.Tokens[i-1].End
			q.Tokens = append(q.Tokens, token.Token{Start: end, End: end, Kind: token.Punct, Gap: token.Touching})
			q.Words, q.origins = append(q.Words, comma), append(q.origins, i)
		}
		for ; len(phrases) > 0 && phrases[0].Start == i; phrases = phrases[1:] {
			q.Phrases = append(q.Phrases, Phrase{phrases[0].Entry, len(q.Tokens), phrases[0].Len, phrases[0].known})
		}
		q.Tokens, q.Words, q.origins = append(q.Tokens, t), append(q.Words, p.Words[i]), append(q.origins, i)
	}
}
