package ner

import (
	_ "embed"
	"sync"

	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/link"
	"hybridseg/ner/subtype"
	"hybridseg/ner/syntax"
	"hybridseg/segment/lexicon"
)

var (
	//go:embed shipped/lexicon.bin
	shippedLexicon []byte
	//go:embed shipped/kb.bin
	shippedBase []byte
	//go:embed shipped/linking.tsv
	shippedLinkWeights string
	//go:embed shipped/model.bin
	shippedModel []byte
	//go:embed shipped/subtypes.bin
	shippedSubtypes []byte
	//go:embed shipped/syntax.bin
	shippedSyntax []byte
)

// Each file is opened when it is first needed, and each language's tagger when a post is in it.
var (
	openShippedLexicon = sync.OnceValues(func() (*lexicon.Lexicon, error) { return lexicon.Open(shippedLexicon) })
	openShippedBase    = sync.OnceValues(func() (*link.Base, error) { return link.Open(shippedBase) })
	openShippedModel   = sync.OnceValues(func() (*Model, error) { return OpenModel(shippedModel) })
	openShippedTyper   = sync.OnceValues(func() (*subtype.Typer, error) { return subtype.Open(shippedSubtypes) })
	openShippedParser  = sync.OnceValues(func() (*syntax.Parser, error) {
		model, err := ShippedModel()
		if err != nil {
			return nil, err
		}
		return syntax.Open(shippedSyntax, model.POS)
	})
	shippedLanguages = func() map[*lang.Language]func() (*lang.Model, error) {
		models := map[*lang.Language]func() (*lang.Model, error){}
		for _, language := range languages.Others {
			models[language] = sync.OnceValues(language.Open)
		}
		return models
	}()
)

// ShippedLexicon returns the lexicon that is built into the program.
func ShippedLexicon() (*lexicon.Lexicon, error) { return openShippedLexicon() }

// ShippedKnowledgeBase returns the knowledge base that is built into the program.
func ShippedKnowledgeBase() (*link.Base, error) { return openShippedBase() }

// ShippedModel returns the model that is built into the program.
func ShippedModel() (*Model, error) { return openShippedModel() }

// ShippedParser returns the parser that is built into the program.
func ShippedParser() (*syntax.Parser, error) { return openShippedParser() }
