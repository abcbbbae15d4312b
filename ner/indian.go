package ner

import (
	_ "embed"
	"sync"

	"hybridseg/internal/envelope"
	"hybridseg/ner/tagger"
)

// IndianLanguages have shipped taggers of their own.
var IndianLanguages = []Language{Hindi, Tamil, Malayalam, RomanHindi}

// IndianTypes are the types of those taggers. The shipped model's start with the same.
var IndianTypes = []string{Person, Location, Organization}

var indianFormat = envelope.Format{Name: "Indian taggers", Magic: "HSEG-IND", Version: 1}

//go:embed shipped/indian.bin
var shippedIndian []byte

// shippedTaggers decode each tagger when its language is first met.
var shippedTaggers = func() (taggers [Foreign]func() *tagger.Model) {
	for _, language := range IndianLanguages {
		taggers[language] = sync.OnceValue(func() *tagger.Model { return findTagger(shippedIndian, language) })
	}
	return taggers
}()

// findTagger returns nil if the file has no sound tagger for the language.
func findTagger(file []byte, language Language) *tagger.Model {
	body, _, _ := indianFormat.Open(file)
	for len(body) > 0 {
		name, rest, _ := cutSized(body)
		content, rest, _ := cutSized(rest)
		if body = rest; string(name) != language.String() {
			continue
		}
		if model, ok := tagger.Decode(content); ok {
			return model
		}
	}
	return nil
}

// IndianFile returns the file that ships a tagger for each of IndianLanguages, given in that order.
func IndianFile(taggers []*tagger.Model) ([]byte, error) {
	var body []byte
	for i, model := range taggers {
		content, err := model.AppendBinary(nil)
		if err != nil {
			return nil, err
		}
		body = appendSized(appendSized(body, IndianLanguages[i].String()), content)
	}
	return indianFormat.Seal(body), nil
}
