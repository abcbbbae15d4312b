package trend

import (
	"fmt"
	"slices"
	"strings"

	"hybridseg/ner/lang"
	"hybridseg/stream/post"
)

// Langs are the languages to keep, as lower-case codes with no region. Empty keeps all.
type Langs []string

// ParseLangs reads codes such as "en", "EN" and "pt-BR". Regions are ignored.
func ParseLangs(codes []string) (Langs, error) {
	var langs Langs
	for _, label := range strings.Fields(strings.Join(codes, " ")) {
		code, known := lang.Code(label)
		if !known {
			return nil, fmt.Errorf("%q is not a language code such as en or pt", label)
		}
		langs = append(langs, code)
	}
	slices.Sort(langs)
	return slices.Compact(langs), nil
}

// Keeps reports whether a post is in one of Langs, by its text and its label.
func (e *Engine) Keeps(p post.Post) bool {
	return len(e.Langs) == 0 || e.keeps(e.Pipeline.Language(p.Text, p.Lang), p.Lang)
}

// keeps takes a post's language as its analysis gives it, and its label.
func (e *Engine) keeps(language, label string) bool {
	if len(e.Langs) == 0 || slices.Contains(e.Langs, language) {
		return true
	}
	code, _ := lang.Code(label)
	switch language {
	case "": // it has no words
		return label == "" || slices.Contains(e.Langs, code)
	case lang.Unknown: // it may be in any that we cannot tell
		return len(e.Untagged()) > 0
	}
	return false
}

// Untagged returns those of Langs for which the pipeline has no tagger.
func (e *Engine) Untagged() []string {
	return slices.DeleteFunc(slices.Clone(e.Langs), e.Pipeline.Tags)
}
