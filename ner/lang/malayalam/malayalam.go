// Package malayalam describes Malayalam.
package malayalam

import (
	_ "embed"
	"unicode"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Malayalam.
var Language = &lang.Language{
	Tag:        "ml",
	Folder:     "malayalam",
	Matches:    func(post *lang.Post) bool { return post.WrittenIn(unicode.Malayalam) },
	Corpora:    []lang.Corpus{{Path: "indic/wikiann-ml/train.conll"}},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
	File:       model,
}
