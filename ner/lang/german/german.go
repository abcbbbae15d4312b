// Package german describes German.
package german

import (
	_ "embed"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is German.
var Language = &lang.Language{
	Tag:    "de",
	Folder: "german",
	Corpora: []lang.Corpus{
		{Path: "ner-de/xlime/train.conll.gz", Things: true},
		{Path: "ner-de/mobie-tweets/train.conll.gz"},
		{Path: "ner-de/germeval2014/test.conll.gz", Things: true}, // its train split could not be had
	},
	Vocabulary: lang.Vocabulary{
		Connectives:   []string{"der", "des", "fur", "und"},
		Titles:        []string{"herr", "frau", "kanzler", "kanzlerin", "minister", "ministerin", "prasident"},
		FunctionWords: functionWords,
	},
	File: model,
}
