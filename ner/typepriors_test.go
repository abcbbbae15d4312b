package ner_test

import (
	"reflect"
	"slices"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/lexicon"
	"hybridseg/stream/demo"
)

func TestAModelUsesItsOwnTypePriorsOrElseTheShippedOnes(t *testing.T) {
	shipped, err := ner.ShippedModel()
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, p := range demo.Posts()[:200] {
		texts = append(texts, p.Text)
	}
	mentionsWith := func(priors *lexicon.TypePriors) (mentions [][]ner.Mention) {
		file, _ := (&ner.Model{Entities: shipped.Entities, Judge: shipped.Judge, TypePriors: priors}).Bytes()
		model, err := ner.OpenModel(file)
		if err != nil {
			t.Fatal(err)
		}
		p := pipeline(t, ner.Config{Model: model})
		result := p.Recognize(analyze(p, texts))
		for i := range texts {
			mentions = append(mentions, result.Mentions(i))
		}
		return mentions
	}
	want := mentionsWith(shipped.TypePriors)
	if !reflect.DeepEqual(mentionsWith(nil), want) {
		t.Error("a model without type priors is not lent the shipped ones")
	}
	if reflect.DeepEqual(mentionsWith(lexicon.NewTypePriors(nil)), want) {
		t.Error("other type priors change nothing")
	}
}

func TestNamesNewerThanTheCorporaAreFoundAndTyped(t *testing.T) {
	for text, want := range map[string][]string{
		"I asked ChatGPT to write my cover letter":          {"ChatGPT/product"},
		"Hurricane Milton makes landfall near Sarasota":     {"Hurricane Milton/other", "Sarasota/location"},
		"First human case of bird flu confirmed in Ontario": {"bird flu/other", "Ontario/location"},
		"ayer hablé con DeepSeek y no supo qué decir":       {"DeepSeek/product"},
	} {
		if got := mentionsIn(t, ner.Config{}, text)[0]; !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
}
