package ner

import (
	"errors"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/syntax"
)

// An Analysis is all that can be known of one post without its window. It never changes.
type Analysis struct{ stored analysis.Stored }

// Analyze does the work that depends on one post alone. lang is the post's label, or empty.
func (p *Pipeline) Analyze(text, lang string) *Analysis {
	return &Analysis{p.analyzed.Analyze(&p.analyzer, text, lang)}
}

// Text returns the post's text.
func (a *Analysis) Text() string { return a.stored.Text() }

// Wording is the same for posts that differ only in case, punctuation, links and handles.
func (a *Analysis) Wording() uint64 { return uint64(a.stored.Wording()) }

// AppendBinary appends the form that RestoreAll reads. It holds the text.
func (a *Analysis) AppendBinary(b []byte) ([]byte, error) { return append(b, a.stored...), nil }

var errDamagedAnalysis = errors.New("a stored post is damaged")

// RestoreAll reads analyses that were written by a pipeline with the same Fingerprint. They share one
// block of memory, so they are best dropped together.
func (*Pipeline) RestoreAll(all [][]byte) ([]Analysis, error) {
	size := 0
	for _, data := range all {
		size += len(data)
	}
	var block strings.Builder
	block.Grow(size)
	analyses := make([]Analysis, len(all))
	for i, data := range all {
		if !analysis.IsWhole(data) {
			return nil, errDamagedAnalysis
		}
		block.Write(data)
		analyses[i].stored = analysis.Stored(block.String()[block.Len()-len(data):])
	}
	return analyses, nil
}

// Parse returns a post's parts of speech and chunks. It is empty if the post is not in English.
// lang is the post's label, or empty.
func (p *Pipeline) Parse(parser *syntax.Parser, text, lang string) syntax.Parse {
	var post feature.Post
	if p.analyzer.Reader.Read(&post, text); languages.Of(&post, lang) != english.Language {
		return syntax.Parse{}
	}
	return parser.Parse(&post)
}
