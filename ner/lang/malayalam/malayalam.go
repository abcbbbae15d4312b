// Package malayalam describes Malayalam.
package malayalam

import (
	"unicode"

	"hybridseg/ner/lang"
)

// Language is Malayalam.
var Language = &lang.Language{
	Tag:        "ml",
	Matches:    func(post lang.Post) bool { return post.WrittenIn(unicode.Malayalam) },
	Corpora:    []string{"indic/wikiann-ml/train"},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
}
