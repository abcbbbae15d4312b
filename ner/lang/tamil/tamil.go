// Package tamil describes Tamil.
package tamil

import (
	"unicode"

	"hybridseg/ner/lang"
)

// Language is Tamil.
var Language = &lang.Language{
	Tag:        "ta",
	Matches:    func(post lang.Post) bool { return post.WrittenIn(unicode.Tamil) },
	Corpora:    []string{"indic/multiner-ta/train", "indic/wikiann-ta/train"},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
}
