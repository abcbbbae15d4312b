package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/internal/codepoint"
	"hybridseg/internal/jsontext"
	"hybridseg/ner"
	"hybridseg/ner/syntax"
	"hybridseg/stream/post"
)

// parser returns nil without --syntax.
func (c *tagCommand) parser(pipeline *ner.Pipeline) (func(post.Post) syntax.Parse, error) {
	if !c.Syntax {
		return nil, nil
	}
	if c.CoNLL || c.ESMIL {
		return nil, usageError{errors.New("--syntax shows only in text and JSON")}
	}
	parser, err := ner.ShippedParser()
	return func(p post.Post) syntax.Parse { return pipeline.Parse(parser, p.Text, p.Lang) }, err
}

// syntaxOf returns nil without --syntax, and an empty parse for a post that is left out.
func (f tagFormat) syntaxOf(p taggedPost) *syntax.Parse {
	switch {
	case f.parse == nil:
		return nil
	case p.analysis == nil:
		return &syntax.Parse{}
	}
	return new(f.parse(p.Post))
}

func appendSyntaxJSON(b []byte, text string, parse *syntax.Parse) []byte {
	if parse == nil {
		return b
	}
	b = appendTagsJSON(append(b, `,"tokens":`...), text, parse.Tokens)
	b = appendTagsJSON(append(b, `,"chunks":`...), text, parse.Chunks)
	return strconv.AppendBool(append(b, `,"informative_capitals":`...), parse.Informative)
}

func appendTagsJSON(b []byte, text string, spans []syntax.Span) []byte {
	b = append(b, '[')
	points := codepoint.In(text)
	for i, s := range spans {
		b = openSpan(b, i, text[s.Start:s.End], points.Offset(s.Start), points.Offset(s.End))
		b = append(jsontext.AppendString(append(b, `,"tag":`...), s.Tag), '}')
	}
	return append(b, ']')
}

func appendSyntaxText(b []byte, text string, parse *syntax.Parse) []byte {
	if parse == nil || parse.Tokens == nil {
		return b
	}
	var tags, chunks []string
	for _, t := range parse.Tokens {
		tags = append(tags, text[t.Start:t.End]+"/"+t.Tag)
	}
	for _, c := range parse.Chunks {
		chunks = append(chunks, "["+c.Tag+" "+text[c.Start:c.End]+"]")
	}
	capitals := "uninformative"
	if parse.Informative {
		capitals = "informative"
	}
	return fmt.Appendf(b, "  tags:     %s\n  chunks:   %s\n  capitals: %s\n",
		table.Safe(strings.Join(tags, " ")), table.Safe(strings.Join(chunks, " ")), capitals)
}
