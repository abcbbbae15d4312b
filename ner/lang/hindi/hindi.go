// Package hindi describes Hindi in Devanagari.
package hindi

import (
	_ "embed"
	"unicode"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Hindi.
var Language = &lang.Language{
	Tag:     "hi",
	Folder:  "hindi",
	Matches: func(post *lang.Post) bool { return post.WrittenIn(unicode.Devanagari) && !post.Labelled(sameScript...) },
	// HiNER's one split is among them, since the others label few of the people and parties in the news.
	Corpora:    []lang.Corpus{{Path: "indic/ilner-hi/train.conll"}, {Path: "indic/wikiann-hi/train.conll"}, {Path: "indic/hiner-hi/dev.conll"}},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
	File:       model,
}

// sameScript holds the labels of the other languages that are written in Devanagari.
var sameScript = []string{"mr", "marathi", "ne", "nepali", "sa", "sanskrit", "kok", "mai", "new", "brx", "doi"}
