// Package languages lists the languages that have a tagger, and tells which one a post is in.
package languages

import (
	"slices"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/hindi"
	"hybridseg/ner/lang/malayalam"
	"hybridseg/ner/lang/romanhindi"
	"hybridseg/ner/lang/tamil"
)

// Others are the languages beside English. The first that matches a post has it.
var Others = []*lang.Language{hindi.Language, tamil.Language, malayalam.Language, romanhindi.Language}

// All ends with English, which takes what the others leave unless it is plainly foreign.
var All = append(slices.Clip(Others), english.Language)

// Of returns the language of a text, or nil if it is none of All. label is the post's, or empty.
func Of(text *feature.Post, label string) *lang.Language {
	post := lang.NewPost(text, label)
	for _, language := range All {
		if language.Matches(post) {
			return language
		}
	}
	return nil
}
