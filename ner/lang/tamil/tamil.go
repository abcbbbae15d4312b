// Package tamil describes Tamil.
package tamil

import (
	_ "embed"
	"unicode"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Tamil.
var Language = &lang.Language{
	Tag:        "ta",
	Folder:     "tamil",
	Matches:    func(post *lang.Post) bool { return post.WrittenIn(unicode.Tamil) },
	Corpora:    []lang.Corpus{{Path: "indic/multiner-ta/train.conll"}, {Path: "indic/wikiann-ta/train.conll"}},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
	File:       model,
}
