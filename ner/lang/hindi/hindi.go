// Package hindi describes Hindi in Devanagari.
package hindi

import (
	"unicode"

	"hybridseg/ner/lang"
)

// Language is Hindi.
var Language = &lang.Language{
	Tag:     "hi",
	Matches: func(post lang.Post) bool { return post.WrittenIn(unicode.Devanagari) && !post.Labelled(sameScript...) },
	// HiNER's one split is among them, since the others label few of the people and parties in the news.
	Corpora:    []string{"indic/ilner-hi/train", "indic/wikiann-hi/train", "indic/hiner-hi/dev"},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
}

// sameScript holds the labels of the other languages that are written in Devanagari.
var sameScript = []string{"mr", "mar", "marathi", "ne", "nep", "nepali", "sa", "san", "sanskrit", "kok", "mai", "new", "brx", "doi"}
