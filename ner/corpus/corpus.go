// Package corpus reads labelled posts.
package corpus

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Span is a labelled piece of a post's text, in bytes, end exclusive.
type Span struct {
	Start, End int
	Type       string
}

// A Post is a text with its labels.
type Post struct {
	Text   string
	Tokens []Span // with the corpus's tag as Type; only from CoNLL
	Spans  []Span
	// Strings are the post's names, from a corpus that gives neither offsets nor types.
	Strings []string
}

// ReadFile reads JSON lines if the name says so, and otherwise CoNLL.
func ReadFile(path string) ([]Post, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	read := ReadCoNLL
	if strings.HasSuffix(strings.ToLower(path), ".jsonl") {
		read = ReadJSONLines
	}
	posts, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return posts, nil
}

// ReadCoNLL reads a token and its BIO tag on each line, with a blank line after each post.
func ReadCoNLL(r io.Reader) ([]Post, error) {
	var posts []Post
	var post Post
	flush := func() {
		if post.Tokens != nil {
			posts, post = append(posts, post), Post{}
		}
	}
	lines := bufio.NewScanner(r)
	for number := 1; lines.Scan(); number++ {
		line := lines.Text()
		word, tag, tagged := strings.Cut(line, "\t")
		if strings.TrimSpace(line) == "" {
			flush()
		} else if !tagged {
			return nil, fmt.Errorf("line %d: want a token, a tab and a tag", number)
		} else {
			post.add(word, tag)
		}
	}
	flush()
	return posts, lines.Err()
}

// add appends a token after a space. Some corpora set '@' and '#' apart; they rejoin their word.
func (p *Post) add(word, tag string) {
	if word = strings.TrimSpace(unescape(word)); word == "" {
		word = "_"
	}
	first, _ := utf8.DecodeRuneInString(word)
	glued := false
	if n := len(p.Tokens); n > 0 {
		previous := p.Text[p.Tokens[n-1].Start:]
		glued = (previous == "@" || previous == "#") && (unicode.IsLetter(first) || unicode.IsDigit(first) || first == '_')
		if !glued {
			p.Text += " "
		}
	}
	start := len(p.Text)
	p.Text += word
	p.Tokens = append(p.Tokens, Span{start, len(p.Text), tag})
	if glued {
		start--
	}
	last := len(p.Spans) - 1
	switch {
	case strings.HasPrefix(tag, "I-") && last >= 0:
		p.Spans[last].End = len(p.Text)
	case len(tag) > 2 && last >= 0 && p.Spans[last].Start == start:
		p.Spans[last] = Span{start, len(p.Text), tag[2:]}
	case len(tag) > 2:
		p.Spans = append(p.Spans, Span{start, len(p.Text), tag[2:]})
	}
}

func unescape(text string) string {
	for plain := html.UnescapeString(text); plain != text; plain = html.UnescapeString(text) {
		text = plain
	}
	return text
}

// ReadJSONLines reads {"text", "mentions": [strings]} on each line.
func ReadJSONLines(r io.Reader) ([]Post, error) {
	var posts []Post
	for decoder := json.NewDecoder(r); decoder.More(); {
		var line struct {
			Text     string
			Mentions []string
		}
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("post %d: %w", len(posts)+1, err)
		}
		posts = append(posts, Post{Text: strings.Join(strings.Fields(unescape(line.Text)), " "), Strings: line.Mentions})
	}
	return posts, nil
}
