package corpus

import (
	"fmt"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// parseCoNLL reads a token on each line, with its tag in the last column and a blank line after each post.
func parseCoNLL(text string) ([]Post, error) {
	var posts []Post
	var words, tags []string
	var stray error // in a file of parts of speech every tag is one
	hasSpans := false
	flush := func() {
		if len(words) > 0 {
			posts, words, tags = append(posts, join(words, tags)), words[:0], tags[:0]
		}
	}
	for number, line := range lines(text) {
		if isBlank(line) || strings.HasPrefix(line, "-DOCSTART-") {
			flush()
			continue
		}
		columns := strings.Split(strings.TrimRight(line, " \t"), "\t")
		if len(columns) == 1 {
			if columns = strings.Fields(line); len(words) == 0 && isComment(columns) {
				continue
			}
		}
		if len(columns) < 2 {
			return nil, fmt.Errorf("line %d: want a token and a tag, with a tab or a space between", number)
		}
		tag := strings.TrimSpace(columns[len(columns)-1])
		if place, _ := splitTag(tag); place != 0 {
			hasSpans = hasSpans || place != 'O'
		} else if stray == nil {
			stray = fmt.Errorf("line %d: %q is no tag: want O, or a type after B-, I-, E- or S-", number, tag)
		}
		words, tags = append(words, columns[0]), append(tags, tag)
	}
	if flush(); hasSpans && stray != nil {
		return nil, stray
	}
	return posts, nil
}

// isComment tells "# id = 7" from the token "#" with its tag.
func isComment(columns []string) bool {
	place, _ := splitTag(columns[len(columns)-1])
	return columns[0] == "#" && len(columns) != 2 && place == 0
}

// splitTag returns a tag's place in its span, one of BIESO, and its type; or 0 for no such tag.
func splitTag(tag string) (place byte, kind string) {
	if tag == "O" || tag == "o" {
		return 'O', ""
	}
	if len(tag) > 2 && tag[1] == '-' {
		if i := strings.IndexByte("BIESLUbieslu", tag[0]); i >= 0 {
			return "BIESES"[i%6], tag[2:]
		}
	}
	return 0, ""
}

// Chunks returns the spans that tags mark, counted in tokens. It reads IOB1, BIO, BIOES and BILOU
// alike, and slips as conlleval and seqeval do: a tag that cannot continue a span starts one.
func Chunks(tags []string) []Span {
	var chunks []Span
	open := false
	for i, tag := range tags {
		switch place, kind := splitTag(tag); {
		case kind == "":
			open = false
		case open && (place == 'I' || place == 'E') && chunks[len(chunks)-1].Type == kind:
			chunks[len(chunks)-1].End++
			open = place == 'I'
		default:
			chunks = append(chunks, Span{i, i + 1, kind})
			open = place == 'B' || place == 'I'
		}
	}
	return chunks
}

// join puts spaces between tokens. Some corpora set '@' and '#' apart; they rejoin their word.
func join(words, tags []string) Post {
	var p Post
	var text strings.Builder
	glued, previous := make([]bool, len(words)), ""
	for i, word := range words {
		if word = strings.TrimSpace(unescape(word)); word == "" {
			word = "_"
		}
		first, _ := utf8.DecodeRuneInString(word)
		glued[i] = (previous == "@" || previous == "#") && (unicode.IsLetter(first) || unicode.IsDigit(first) || first == '_')
		if i > 0 && !glued[i] {
			text.WriteByte(' ')
		}
		p.Tokens = append(p.Tokens, Span{text.Len(), text.Len() + len(word), tags[i]})
		text.WriteString(word)
		previous = word
	}
	p.Text = text.String()
	for _, chunk := range Chunks(tags) {
		s := Span{p.Tokens[chunk.Start].Start, p.Tokens[chunk.End-1].End, chunk.Type}
		if glued[chunk.Start] {
			s.Start--
		}
		if last := len(p.Spans) - 1; last >= 0 && p.Spans[last].Start == s.Start {
			p.Spans = p.Spans[:last]
		}
		p.Spans = append(p.Spans, s)
	}
	return p
}

func unescape(text string) string {
	for plain := html.UnescapeString(text); plain != text; plain = html.UnescapeString(text) {
		text = plain
	}
	return text
}
