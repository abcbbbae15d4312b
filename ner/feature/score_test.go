package feature_test

import (
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/stream/demo"
)

// A reader sums weights ahead only for its own model. For any other it adds the features that training sees.
func TestSummingAheadGivesTheScoresOfTheFeatures(t *testing.T) {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		t.Fatal(err)
	}
	model, err := ner.ShippedModel()
	if err != nil {
		t.Fatal(err)
	}
	texts := []string{"", "!", "Oslo", strings.Repeat("The Bank of New York Mellon in #NewYork, ", 20)}
	for _, p := range demo.Posts()[:300] {
		texts = append(texts, p.Text)
	}
	fast, plain := feature.NewReader(lex, model.TypePriors, model.Entities), feature.NewReader(lex, model.TypePriors, nil)
	var a, b feature.Post
	for _, text := range texts {
		fast.Read(&a, text)
		plain.Read(&b, text)
		got, want := fast.Score(&a, model.Entities), plain.Score(&b, model.Entities)
		if !slices.Equal(got, want) || text != "" && slices.Max(want) == 0 {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}
