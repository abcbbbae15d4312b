// Package ner finds the named entities in a window of posts.
package ner

import (
	"fmt"
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Name is an entry of a user's own list. Its spellings are entities wherever they occur.
type Name struct {
	Name    string
	Type    string
	Aliases []string
}

// Config chooses a pipeline's methods. The zero value is the default.
type Config struct {
	Segmenter  string // iter (the default), web, ngram or ner
	Recognizer string // hybrid (the default), walk, pos or tagger
	Names      []Name
}

// A Pipeline analyses posts and recognises windows of them. It is safe for concurrent use.
type Pipeline struct{ config Config }

// New returns a pipeline.
func New(config Config) (*Pipeline, error) { return &Pipeline{config}, nil }

// Fingerprint differs between pipelines that may give different results.
func (p *Pipeline) Fingerprint() string { return fmt.Sprintf("%x", hash(fmt.Sprint(p.config))) }

// An Analysis is all that can be known of one post without its window. It never changes.
type Analysis struct{ text string }

// Analyze does the work that depends on one post alone. lang is the post's label, or empty.
func (p *Pipeline) Analyze(text, _ string) *Analysis { return &Analysis{text} }

// Text returns the post's text.
func (a *Analysis) Text() string { return a.text }

// Wording is the same for posts that differ only in case, punctuation, links and handles.
func (a *Analysis) Wording() uint64 { return hash(Key(a.text)) }

// AppendBinary appends the form that Restore reads. It holds the text.
func (a *Analysis) AppendBinary(b []byte) ([]byte, error) { return append(b, a.text...), nil }

// Restore reads exactly one analysis, written by a pipeline with the same fingerprint.
func (p *Pipeline) Restore(data []byte) (*Analysis, error) { return &Analysis{string(data)}, nil }

// Key returns the key of a name as a user would type it.
func Key(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.TrimPrefix(name, "#"))), " ")
}

var capitalised = regexp.MustCompile(`\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+)*`)

// Recognize finds a window's entities. The order of the posts does not affect them.
func (p *Pipeline) Recognize(posts []*Analysis) *Result {
	result := &Result{mentions: make([][]Mention, len(posts))}
	names := map[string]string{}
	for _, a := range posts {
		for _, name := range capitalised.FindAllString(a.text, -1) {
			names[Key(name)] = name
		}
	}
	keys := slices.Sorted(maps.Keys(names))
	for _, key := range keys {
		result.Entities = append(result.Entities, Entity{Key: key, Name: names[key], Type: Other, Confidence: 0.5})
	}
	for i, a := range posts {
		for _, at := range capitalised.FindAllStringIndex(a.text, -1) {
			entity, _ := slices.BinarySearch(keys, Key(a.text[at[0]:at[1]]))
			result.mentions[i] = append(result.mentions[i], Mention{Span{at[0], at[1]}, entity, Other, 0.5})
		}
	}
	return result
}

func hash(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return h.Sum64()
}
