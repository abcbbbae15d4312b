// Package languages lists the languages that have a tagger, and tells which one a post is in.
package languages

import (
	_ "embed"
	"slices"
	"sync"

	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/french"
	"hybridseg/ner/lang/german"
	"hybridseg/ner/lang/hindi"
	"hybridseg/ner/lang/japanese"
	"hybridseg/ner/lang/malayalam"
	"hybridseg/ner/lang/portuguese"
	"hybridseg/ner/lang/romanhindi"
	"hybridseg/ner/lang/spanish"
	"hybridseg/ner/lang/tamil"
	"hybridseg/ner/tagger"
)

// Others are the languages beside English. The first that matches a post has it.
var Others = []*lang.Language{
	japanese.Language, hindi.Language, tamil.Language, malayalam.Language, romanhindi.Language,
	spanish.Language, portuguese.Language, french.Language, german.Language,
}

// All ends with English.
var All = append(slices.Clip(Others), english.Language)

// IdentifierFile holds the weights of a lang.Identifier.
//
//go:embed model.bin
var IdentifierFile []byte

var identifier = sync.OnceValue(func() lang.Identifier {
	weights, _ := tagger.Decode(IdentifierFile)
	return lang.Identifier{Model: weights}
})

// Of returns the code of a post's language, and the language whose tagger is to read it, or nil. The code
// is lang.Unknown if it cannot be told, and empty if there is nothing to tell it by.
func Of(post *lang.Post) (code string, reader *lang.Language) {
	if len(post.Labels) == 0 && post.Words() == 0 && !japanese.Language.Matches(post) {
		return "", english.Language
	}
	// A label that the letters bear out spares the post a reading as English.
	if post.AllLatin() && slices.ContainsFunc(post.Labels, func(label string) bool { return identified(label) != nil }) {
		if code = identifier().Identify(post); post.Labelled(code) && identified(code) != nil {
			return code, identified(code)
		}
	}
	for _, language := range All {
		if language.Matches != nil && language.Matches(post) {
			return language.Code(), language
		}
	}
	if !post.MostlyLatin() {
		return unidentifiable(post), nil
	}
	if code == "" {
		code = identifier().Identify(post)
	}
	// The identifier gives English the benefit of the doubt in a word or two with capitals.
	if code == lang.Unknown || code == english.Language.Tag && len(post.Labels) == 0 && english.CannotBe(post) {
		code = unidentifiable(post)
	}
	// A post with no foreign word, such as a name alone, is left to English, whatever it is labelled.
	if reader = identified(code); reader == nil && (code == english.Language.Tag || english.CouldBe(post)) {
		reader = english.Language
	}
	return code, reader
}

// identified returns the language that goes by one of the identifier's codes, or nil.
func identified(code string) *lang.Language {
	for _, language := range Others {
		if language.Matches == nil && language.Tag == code {
			return language
		}
	}
	return nil
}

// unidentifiable returns the first label that the text has not ruled out.
func unidentifiable(post *lang.Post) string {
	for _, label := range post.Labels {
		if _, isCode := lang.Code(label); isCode && !slices.Contains(identifier().Labels(), label) {
			return label
		}
	}
	if post.Words() == 0 {
		return ""
	}
	return lang.Unknown
}
