package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"hybridseg/internal/codepoint"
)

func isJSON(text string) bool {
	rest, opens := strings.CutPrefix(strings.TrimSpace(text), "{")
	return opens && strings.HasPrefix(strings.TrimSpace(rest), `"`)
}

// A jsonPost is a line that tag --json writes, or one with untyped strings as "mentions".
type jsonPost struct {
	ID       jsonID
	Lang     string
	Text     *string
	Mentions []string
	Entities []struct {
		Text, Type string
		Start, End int // in code points
	}
}

// A jsonID may be written as a string or as a number.
type jsonID string

func (id *jsonID) UnmarshalJSON(value []byte) error {
	if *id = jsonID(value); value[0] == '"' {
		return json.Unmarshal(value, (*string)(id))
	}
	return nil
}

func parseJSONLines(text string) ([]Post, error) {
	var posts []Post
	for number, line := range lines(text) {
		if isBlank(line) {
			continue
		}
		p, err := parseJSONPost(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		posts = append(posts, p)
	}
	return posts, nil
}

func parseJSONPost(line string) (Post, error) {
	var j jsonPost
	if err := json.Unmarshal([]byte(line), &j); err != nil {
		return Post{}, err
	} else if j.Text == nil {
		return Post{}, errors.New(`the post has no "text"`)
	}
	p := Post{ID: string(j.ID), Lang: j.Lang, Text: *j.Text}
	if j.Mentions != nil && j.Entities == nil {
		p.Text, p.Strings = strings.Join(strings.Fields(unescape(p.Text)), " "), j.Mentions
		return p, nil
	}
	offsets := codepoint.ByteOffsets(p.Text)
	for _, e := range j.Entities {
		if e.Start < 0 || e.End <= e.Start || e.End >= len(offsets) || e.Type == "" {
			return p, fmt.Errorf(`an entity needs a "type", and a "start" and "end" within the text's %d code points`, len(offsets)-1)
		}
		s := Span{offsets[e.Start], offsets[e.End], e.Type}
		if there := p.Text[s.Start:s.End]; e.Text != "" && e.Text != there {
			return p, fmt.Errorf("code points %d to %d are %q, not %q", e.Start, e.End, there, e.Text)
		}
		if s = trimmed(p.Text, s); s.Start < s.End {
			p.Spans = append(p.Spans, s)
		}
	}
	p.Spans = outermost(p.Spans)
	return p, nil
}

// trimmed takes away the spaces that a careless selection adds to a span.
func trimmed(text string, s Span) Span {
	name := strings.TrimSpace(text[s.Start:s.End])
	s.Start += strings.Index(text[s.Start:s.End], name)
	s.End = s.Start + len(name)
	return s
}
