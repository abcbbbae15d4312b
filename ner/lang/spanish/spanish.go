// Package spanish describes Spanish.
package spanish

import (
	_ "embed"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Spanish.
var Language = &lang.Language{
	Tag:     "es",
	Folder:  "spanish",
	Corpora: []lang.Corpus{{Path: "ner-es/xlime/train.conll.gz", Things: true}},
	Vocabulary: lang.Vocabulary{
		Connectives:   []string{"de", "del", "la", "las", "los", "y"},
		Titles:        []string{"sr", "sra", "presidente", "presidenta", "ministro", "ministra"},
		FunctionWords: functionWords,
	},
	File: model,
}
