package syntax

import (
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
)

// Features are hashes of a template and a value, so the shipped file depends on these numbers.
// They start above those of package feature.
const (
	tagRun = 128 + iota
	wordWithTag
	wordPair
	gapBefore
	capitalsMeasure
	capitalsStyle
)

// tagRuns are the runs of tags that the chunker sees, as offsets from the token.
var tagRuns = [][2]int{{-2, -2}, {-1, -1}, {0, 0}, {1, 1}, {2, 2}, {-2, -1}, {-1, 0}, {0, 1}, {1, 2}, {-2, 0}, {-1, 1}, {0, 2}}

// AppendChunkFeatures appends what the chunker sees of token i, given each token's part of speech.
func AppendChunkFeatures(features []tagger.Feature, post *feature.Post, tags []string, i int) []tagger.Feature {
	tag := func(offset int) uint64 {
		if i+offset < 0 || i+offset >= len(tags) {
			return 0
		}
		return uint64(tags[i+offset][0])
	}
	for number, run := range tagRuns {
		var value uint64
		for offset := run[0]; offset <= run[1]; offset++ {
			value = value<<8 | tag(offset)
		}
		features = append(features, tagger.FeatureOf(tagRun, value<<8|uint64(number)))
	}
	word := uint64(post.Words[i].Hash)
	features = append(features,
		tagger.FeatureOf(wordWithTag, word<<10|tag(-1)<<2), tagger.FeatureOf(wordWithTag, word<<10|tag(1)<<2|1),
		tagger.FeatureOf(gapBefore, uint64(post.Tokens[i].Gap)))
	if i > 0 {
		before := post.Words[i-1].Hash
		features = append(features,
			tagger.FeatureOf(wordWithTag, uint64(before)<<10|tag(0)<<2|2), tagger.FeatureOf(wordPair, uint64(before.Then(post.Words[i].Hash))))
	}
	return post.AppendFeatures(features, i)
}
