package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"hybridseg/internal/codepoint"
	"hybridseg/segment/token"
)

// Tokenize splits a text for CoNLL, with a break at both ends of each span. Unlike the tagger's
// tokens, these keep the hyphen of "Spider-Man" and the stop of "St.".
func Tokenize(text string, spans []Span) []Span {
	breaks := []int{len(text)}
	for _, s := range spans {
		breaks = append(breaks, s.Start, s.End)
	}
	for _, t := range token.Append(nil, text) {
		if t.Gap != token.Hyphen {
			breaks = append(breaks, int(t.Start))
		}
	}
	slices.Sort(breaks)
	var tokens []Span
	from := 0
	for _, to := range breaks {
		for word := range strings.FieldsFuncSeq(text[from:to], breaksLine) {
			from += strings.Index(text[from:to], word)
			tokens = append(tokens, Span{Start: from, End: from + len(word)})
			from += len(word)
		}
		from = to
	}
	return tokens
}

// Cover returns the tokens that each span touches, as spans counted in tokens. Both are in text
// order. A token that two spans touch goes to the first.
func Cover(tokens, spans []Span) []Span {
	var chunks []Span
	at := 0
	for _, s := range spans {
		for at < len(tokens) && tokens[at].End <= s.Start {
			at++
		}
		start := at
		for at < len(tokens) && tokens[at].Start < s.End {
			at++
		}
		if at > start {
			chunks = append(chunks, Span{start, at, s.Type})
		}
	}
	return chunks
}

// BIO returns the tags of so many tokens. It is the reverse of Chunks.
func BIO(tokens int, chunks []Span) []string {
	tags := slices.Repeat([]string{"O"}, tokens)
	for _, c := range chunks {
		for i := c.Start; i < c.End; i++ {
			tags[i] = "I-" + c.Type
		}
		tags[c.Start] = "B-" + c.Type
	}
	return tags
}

// AppendCoNLL appends a post's tokens with their BIO tags, and a blank line.
func AppendCoNLL(b []byte, p Post) []byte {
	tokens := Tokenize(p.Text, p.Spans)
	return AppendColumns(b, p.Text, tokens, BIO(len(tokens), Cover(tokens, p.Spans)))
}

// AppendColumns appends a line for each token, with its tag from each column, and a blank line.
func AppendColumns(b []byte, text string, tokens []Span, columns ...[]string) []byte {
	for i, t := range tokens {
		b = append(b, field(text[t.Start:t.End], '_')...)
		for _, tags := range columns {
			b = append(append(b, '\t'), field(tags[i], '_')...)
		}
		b = append(b, '\n')
	}
	return append(b, '\n')
}

// AppendESMIL appends a line for each of a post's spans.
func AppendESMIL(b []byte, p Post) []byte {
	points := codepoint.In(p.Text)
	for _, s := range p.Spans {
		name, start := p.Text[s.Start:s.End], points.Offset(s.Start)
		b = fmt.Appendf(b, "%s\t%s\t%s\t%s\t%d\t%d\n",
			field(p.ID, ' '), field(p.Author, ' '), field(s.Type, ' '), field(name, ' '), start, points.Offset(s.End)-start)
	}
	return b
}

// field replaces whatever could end a field or a line, or command a terminal.
func field(text string, replacement rune) string {
	return strings.Map(func(r rune) rune {
		if breaksLine(r) {
			return replacement
		}
		return r
	}, text)
}

func breaksLine(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}
