package ner

import (
	_ "embed"
	"sync"

	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/syntax"
)

//go:embed shipped/syntax.bin
var shippedSyntax []byte

var openShippedParser = sync.OnceValues(func() (*syntax.Parser, error) {
	model, err := ShippedModel()
	if err != nil {
		return nil, err
	}
	return syntax.Open(shippedSyntax, model.POS)
})

// ShippedParser returns the parser that is built into the program.
func ShippedParser() (*syntax.Parser, error) { return openShippedParser() }

// Parse returns a post's parts of speech and chunks. It is empty if the post is not in English.
// lang is the post's label, or empty.
func (p *Pipeline) Parse(parser *syntax.Parser, text, lang string) syntax.Parse {
	ws := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(ws)
	if p.reader.Read(&ws.post, text); languages.Of(&ws.post, lang) != english.Language {
		return syntax.Parse{}
	}
	return parser.Parse(&ws.post)
}
