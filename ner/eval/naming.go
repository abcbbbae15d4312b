package eval

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
)

// naming returns the name under which a type is compared, or "" to leave it out. It joins the
// corpus's types that stand for one of ours, as "corporation+group".
func naming(types []string, translate bool) func(string) string {
	if !translate {
		return func(name string) string { return name }
	}
	kindOf := func(name string) string { return cmp.Or(ner.KindOf(name), strings.ToLower(name)) }
	byKind := map[string]string{}
	for _, name := range types {
		byKind[kindOf(name)] = strings.TrimPrefix(byKind[kindOf(name)]+"+"+name, "+")
	}
	for _, kind := range []string{ner.Product, ner.Work} { // MISC is whatever has no type of its own
		byKind[kind] = cmp.Or(byKind[kind], byKind[ner.Other])
	}
	return func(name string) string { return byKind[kindOf(name)] }
}

func rename(spans []corpus.Span, name func(string) string) []corpus.Span {
	var renamed []corpus.Span
	for _, s := range spans {
		if s.Type = name(s.Type); s.Type != "" {
			renamed = append(renamed, s)
		}
	}
	return renamed
}

// SameTagSet reports whether a model and a corpus name their types alike. A small corpus may lack
// some of the model's types, and have a few that the model never met.
func SameTagSet(model, labelled []string) bool {
	shared := 0
	for _, name := range labelled {
		if slices.Contains(model, name) {
			shared++
		}
	}
	return 2*shared > len(labelled)
}
