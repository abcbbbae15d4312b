// Package japanese describes Japanese.
package japanese

import (
	_ "embed"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/lang"
)

//go:embed model.bin
var model []byte

// Language is Japanese.
var Language = &lang.Language{
	Tag:     "ja",
	Folder:  "japanese",
	Matches: matches,
	Corpora: []lang.Corpus{
		{Path: "ner-ja/stockmark-wikipedia/train.jsonl.gz", Things: true},
		{Path: "ner-ja/gsd/train.jsonl.gz", Things: true},
	},
	Vocabulary: lang.Vocabulary{FunctionWords: functionWords, IsFunctionWord: isFunctionWord},
	File:       model,
}

// matches asks for kana or a label, since Chinese has the same ideographs, and for more of them than an
// English post has in a face such as ¯\_(ツ)_/¯.
func matches(post *lang.Post) bool {
	if post.AllLatin() && post.Words() > 0 {
		return false
	}
	kana, ideographs := 0, 0
	for _, r := range post.Text.Text {
		switch {
		case r < 'ぁ':
		case r <= 'ヺ', 'ｦ' <= r && r <= 'ﾝ':
			kana++
		case '㐀' <= r && r <= '鿿':
			ideographs++
		}
	}
	isJapanese := kana >= 2 && 8*kana >= ideographs || post.Labelled("ja") && kana+ideographs > 0
	return isJapanese && kana+ideographs >= post.LatinWords()
}

// isFunctionWord goes by script. Nouns are written in katakana or in two or more ideographs, while
// particles are in hiragana, and verbs and adjectives end in it. A run of w is laughter.
func isFunctionWord(word string) bool {
	last, size := utf8.DecodeLastRuneInString(word)
	first, _ := utf8.DecodeRuneInString(word)
	return size == len(word) || strings.Trim(word, "wWｗ") == "" || unicode.Is(unicode.Hiragana, last) || last == 'ー' && !unicode.Is(unicode.Katakana, first)
}
