package ner

import (
	_ "embed"
	"sync"

	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
)

//go:embed shipped/indian.bin
var shippedIndian []byte

// shippedTaggers decode each tagger when its language is first met.
var shippedTaggers = func() map[*lang.Language]func() *tagger.Model {
	taggers := map[*lang.Language]func() *tagger.Model{}
	for _, language := range languages.Others {
		taggers[language] = sync.OnceValue(func() *tagger.Model { return language.TaggerIn(shippedIndian) })
	}
	return taggers
}()
