// Package french describes French.
package french

import (
	_ "embed"
	"slices"
	"strings"
	"unicode/utf8"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is French.
var Language = &lang.Language{
	Tag:     "fr",
	Folder:  "french",
	Cut:     cutElision,
	Corpora: []lang.Corpus{{Path: "ner-fr/winer/train.conll.gz", Things: true}},
	Vocabulary: lang.Vocabulary{
		Connectives:   []string{"de", "des", "du", "la", "et"},
		Titles:        []string{"mme", "president", "presidente", "ministre"},
		FunctionWords: functionWords,
	},
	File: model,
}

var elided = []string{"l", "d", "j", "m", "n", "s", "t", "c", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"}

// cutElision parts "l'Europe" after its apostrophe, and leaves "aujourd'hui" whole.
func cutElision(offsets []int, token string) []int {
	for at, r := range token {
		if r == '\'' || r == '’' {
			if slices.ContainsFunc(elided, func(word string) bool { return strings.EqualFold(word, token[:at]) }) {
				return append(offsets, at+utf8.RuneLen(r))
			}
			break
		}
	}
	return offsets
}
