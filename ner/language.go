package ner

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/segment/token"
)

// noLanguage holds the labels that say nothing of a post's words: ISO's, and Twitter's for posts
// of only links, handles or hashtags.
var noLanguage = []string{"", "und", "zxx", "mul", "art", "qam", "qct", "qht", "qme", "qst", "unknown"}

// Odds that a post is English, in quarters of a bit, as the lexicon gives them for its words.
const (
	unknownWordOdds = -8
	otherScriptOdds = -24
	foreignOdds     = -26
)

// isForeign reports whether a post is not in English. The words can overrule a label, since
// Bluesky and Mastodon label a post with its author's setting.
func isForeign(post *feature.Post, label string) bool {
	language, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(label), "_", "-"), "-")
	if language != "en" && language != "eng" && language != "english" && !slices.Contains(noLanguage, language) {
		return true
	}
	odds := 0
	for _, w := range post.Words {
		if w.Kind != token.Word && w.Kind != token.Contraction {
			continue
		}
		switch first, _ := utf8.DecodeRuneInString(w.Key); {
		case first >= utf8.RuneSelf && !unicode.Is(unicode.Latin, first):
			odds += otherScriptOdds
		case w.English != 0:
			odds += int(w.English)
		case w.Case == feature.Lower && w.Frequency == 0 && w.Lists == 0:
			odds += unknownWordOdds
		}
	}
	return odds <= foreignOdds
}
