// Package eval scores found entities and segments against labelled posts.
package eval

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
)

// Analyze analyses each post.
func Analyze(p *ner.Pipeline, posts []corpus.Post) []*ner.Analysis {
	analyses := make([]*ner.Analysis, len(posts))
	for i, post := range posts {
		analyses[i] = p.Analyze(post.Text, post.Lang)
	}
	return analyses
}

// Find takes the posts as one window, and returns the names in each.
func Find(p *ner.Pipeline, analyses []*ner.Analysis) [][]corpus.Span { return find(p, analyses, false) }

// FindWithValues also returns the dates, amounts and other values that rules find.
func FindWithValues(p *ner.Pipeline, analyses []*ner.Analysis) [][]corpus.Span {
	return find(p, analyses, true)
}

func find(p *ner.Pipeline, analyses []*ner.Analysis, values bool) [][]corpus.Span {
	result := p.Recognize(analyses)
	found := make([][]corpus.Span, len(analyses))
	for i := range found {
		for _, m := range result.Mentions(i) {
			found[i] = append(found[i], corpus.Span{Start: m.Start, End: m.End, Type: m.Type})
		}
		if !values {
			continue
		}
		for _, v := range result.Values(i) {
			found[i] = append(found[i], corpus.Span{Start: v.Start, End: v.End, Type: v.Type})
		}
		slices.SortFunc(found[i], func(a, b corpus.Span) int { return a.Start - b.Start })
	}
	return found
}

// Options say what is compared. The zero value compares everything, as seqeval does.
type Options struct {
	// Translate compares types by what they stand for, PER with person, under the corpus's names.
	// Found types that the corpus never labels are left out.
	Translate bool
	// NoHandles leaves out labelled @handles, which a pipeline never takes for names.
	NoHandles bool
}

// Score compares the names found in each post with its labels. A CoNLL corpus is compared by its
// own tokens, any other by characters.
func Score(posts []corpus.Post, found [][]corpus.Span, options Options) *Report {
	r := newReport()
	name := naming(corpus.Types(posts), options.Translate)
	for i, p := range posts {
		if p.Strings != nil {
			r.addStrings(i, p, found[i])
			continue
		}
		names := rename(found[i], name)
		tokens, gold := p.Tokens, corpus.Chunks(Tags(p))
		if tokens == nil {
			tokens = corpus.Tokenize(p.Text, slices.Concat(p.Spans, names))
			gold = corpus.Cover(tokens, p.Spans)
		}
		if options.NoHandles {
			gold = slices.DeleteFunc(gold, func(c corpus.Span) bool {
				start := tokens[c.Start].Start
				return p.Text[start] == '@' || strings.HasSuffix(p.Text[:start], "@")
			})
		}
		r.add(comparison{i, p.Text, tokens, rename(gold, name), alignSigns(p.Text, tokens, corpus.Cover(tokens, names), gold)})
	}
	return r
}

// alignSigns takes a lone '#' out of a found hashtag, unless the corpus has it in a longer span too.
func alignSigns(text string, tokens, found, gold []corpus.Span) []corpus.Span {
	for i, c := range found {
		sign := tokens[c.Start]
		isLonger := func(g corpus.Span) bool { return g.Start == c.Start && g.End > c.Start+1 }
		if text[sign.Start:sign.End] == "#" && c.End > c.Start+1 && !slices.ContainsFunc(gold, isLonger) {
			found[i].Start++
		}
	}
	return found
}

// Tags returns the tags of a post from CoNLL.
func Tags(p corpus.Post) []string {
	tags := make([]string, len(p.Tokens))
	for i, t := range p.Tokens {
		tags[i] = t.Type
	}
	return tags
}

// Compare scores another tagger's output, which must hold the same posts in the same order.
func Compare(posts, predictions []corpus.Post, options Options) (*Report, error) {
	if len(predictions) != len(posts) {
		return nil, fmt.Errorf("there are %d labelled posts and predictions for %d", len(posts), len(predictions))
	}
	found := make([][]corpus.Span, len(posts))
	for i, p := range predictions {
		spans := p.Spans
		if p.Tokens != nil { // Spans has "@" and its name as one, where seqeval counts two
			spans = corpus.Chunks(Tags(p))
			for j, c := range spans {
				spans[j] = corpus.Span{Start: p.Tokens[c.Start].Start, End: p.Tokens[c.End-1].End, Type: c.Type}
			}
		}
		var same bool
		if found[i], same = move(spans, p.Text, posts[i].Text); !same {
			return nil, fmt.Errorf("post %d is %q, but its predictions are for %q", i+1, posts[i].Text, p.Text)
		}
	}
	return Score(posts, found, options), nil
}

// move carries spans to a text that differs only in its spaces, and reports whether it does.
func move(spans []corpus.Span, from, to string) ([]corpus.Span, bool) {
	fromLetters, fromOffsets := solid(from)
	toLetters, toOffsets := solid(to)
	if fromLetters != toLetters {
		return nil, false
	}
	var moved []corpus.Span
	for _, s := range spans {
		start, _ := slices.BinarySearch(fromOffsets, s.Start)
		if end, _ := slices.BinarySearch(fromOffsets, s.End); end > start {
			moved = append(moved, corpus.Span{Start: toOffsets[start], End: toOffsets[end-1] + 1, Type: s.Type})
		}
	}
	return moved, true
}

// solid returns a text without its spaces, and where each of those bytes was.
func solid(text string) (string, []int) {
	var letters []byte
	var offsets []int
	for at, r := range text {
		for i := at; i < at+utf8.RuneLen(r) && i < len(text) && !unicode.IsSpace(r); i++ {
			letters, offsets = append(letters, text[i]), append(offsets, i)
		}
	}
	return string(letters), offsets
}
