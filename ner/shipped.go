package ner

import (
	_ "embed"
	"sync"

	"hybridseg/segment/lexicon"
)

var (
	//go:embed shipped/lexicon.bin
	shippedLexicon []byte
	//go:embed shipped/model.bin
	shippedModel []byte

	openShippedLexicon = sync.OnceValues(func() (*lexicon.Lexicon, error) { return lexicon.Open(shippedLexicon) })
	openShippedModel   = sync.OnceValues(func() (*Model, error) { return OpenModel(shippedModel) })
)

// ShippedLexicon returns the lexicon that is built into the program.
func ShippedLexicon() (*lexicon.Lexicon, error) { return openShippedLexicon() }

// ShippedModel returns the model that is built into the program.
func ShippedModel() (*Model, error) { return openShippedModel() }
