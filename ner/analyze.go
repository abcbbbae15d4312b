package ner

import (
	"errors"
	"strings"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/syntax"
)

// An Analysis is all that can be known of one post without its window. It never changes.
type Analysis struct{ stored analysis.Stored }

// Analyze does the work that depends on one post alone. labels are the codes of the languages that
// the post is said to be in, with commas between. They may be empty or wrong.
func (p *Pipeline) Analyze(text, labels string) *Analysis {
	return &Analysis{p.analyzed.Analyze(&p.analyzer, text, labels)}
}

// Language returns what the Analysis of a post would, for far less work.
func (p *Pipeline) Language(text, labels string) string {
	code, _ := languages.Of(lang.NewPost(text, labels, p.analyzer.Reader))
	return code
}

// Language returns the code of the post's language, such as "pt", by its text and its labels. It is
// "und" if neither tells, and empty if the post has neither words nor a label that names a language.
func (a *Analysis) Language() string { return a.stored.Language() }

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
// labels are as for Analyze.
func (p *Pipeline) Parse(parser *syntax.Parser, text, labels string) syntax.Parse {
	post := lang.NewPost(text, labels, p.analyzer.Reader)
	if _, language := languages.Of(post); language != english.Language {
		return syntax.Parse{}
	}
	post.English()
	return parser.Parse(post.Text)
}
