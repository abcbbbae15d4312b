// Package romanhindi describes Hindi in Latin letters, which is usually mixed with English.
package romanhindi

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Language is romanised Hindi. Its tagger also knows the English that Hindi speakers write.
var Language = &lang.Language{
	Tag: "hi-Latn",
	Matches: func(post lang.Post) bool {
		return post.Labelled("hi", "hin", "hindi") && post.MostlyLatin() ||
			slices.ContainsFunc(post.Words, isPlainlyHindi) && hasEnoughHindi(post)
	},
	Corpora:    []string{"indic/hien-iiith/train", "indic/hien-precog/train"},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords},
}

var commonInEnglish = lexicon.FrequencyOf(2e-5)

// isPlainlyHindi spares common English words the look-up.
func isPlainlyHindi(w *feature.Word) bool {
	return (w.English <= 0 || w.PostFrequency < commonInEnglish) && (lang.IsWord(w) || w.Kind == token.Hashtag) && hindiWords()[w.Hash]
}

// hasEnoughHindi reports whether a post with a plainly Hindi word has enough others. It takes two
// such words to overrule another language's label.
func hasEnoughHindi(post lang.Post) bool {
	const (
		enough = 3 // different words, of which a plainly Hindi one counts for two
		oneIn  = 8 // of all the words
	)
	seen, plain, words, hindi := map[lexicon.Hash]bool{}, 0, 0, 0
	for _, w := range post.Words {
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
