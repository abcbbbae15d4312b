package eval

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/corpus"
)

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
	options.asTagged = true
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
