// Package romanhindi describes Hindi in Latin letters, which is usually mixed with English.
package romanhindi

import (
	_ "embed"
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

//go:embed model.bin
var model []byte

// Language is romanised Hindi. Its tagger also knows the English that Hindi speakers write.
var Language = &lang.Language{
	Tag:    "hi-Latn",
	Folder: "romanhindi",
	Matches: func(post *lang.Post) bool {
		return post.MostlyLatin() && (post.Labelled("hi", "hindi") ||
			slices.ContainsFunc(post.English(), isPlainlyHindi) && hasEnoughHindi(post))
	},
	Corpora:    []lang.Corpus{{Path: "indic/hien-iiith/train.conll"}, {Path: "indic/hien-precog/train.conll"}},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
	File:       model,
}

var commonInEnglish = lexicon.FrequencyOf(2e-5)

// isPlainlyHindi spares common English words the look-up.
func isPlainlyHindi(w *feature.Word) bool {
	return (w.English <= 0 || w.PostFrequency < commonInEnglish) && (lang.IsWord(w.Kind) || w.Kind == token.Hashtag) && hindiWords()[w.Hash]
}

// hasEnoughHindi reports whether a post with a plainly Hindi word has enough others. It takes two
// such words to overrule another language's label.
func hasEnoughHindi(post *lang.Post) bool {
	const (
		enough = 3 // different words, of which a plainly Hindi one counts for two
		oneIn  = 8 // of all the words
	)
	seen, plain, words, hindi := map[lexicon.Hash]bool{}, 0, 0, 0
	for _, w := range post.English() {
		if w.Kind != token.Word && w.Kind != token.Hashtag {
			continue
		}
		words++
		if isPlain, isHindi := hindiWords()[w.Hash]; isHindi {
			if isPlain && !seen[w.Hash] {
				plain++
			}
			hindi, seen[w.Hash] = hindi+1, true
		}
	}
	return plain+len(seen) >= enough && oneIn*hindi >= words && (plain > 1 || english.LabelAllows(post))
}
