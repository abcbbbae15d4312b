// Package portuguese describes Portuguese.
package portuguese

import (
	_ "embed"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Portuguese.
var Language = &lang.Language{
	Tag:     "pt",
	Folder:  "portuguese",
	Corpora: []lang.Corpus{{Path: "ner-pt/uner-bosque/train.conll.gz"}, {Path: "ner-pt/paramopama/train.conll.gz"}},
	Vocabulary: lang.Vocabulary{
		Connectives:   []string{"de", "da", "das", "do", "dos", "e"},
		Titles:        []string{"sr", "sra", "presidente", "ministro", "ministra", "deputado"},
		FunctionWords: functionWords,
	},
	File: model,
}
