package ner_test

import (
	"reflect"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/lexicon"
	"hybridseg/stream/demo"
)

func TestAModelUsesItsOwnLeaningsOrElseTheShippedOnes(t *testing.T) {
	shipped, err := ner.ShippedModel()
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, p := range demo.Posts()[:200] {
		texts = append(texts, p.Text)
	}
	mentionsWith := func(leanings *lexicon.Leanings) (mentions [][]ner.Mention) {
		file, _ := (&ner.Model{Entities: shipped.Entities, Judge: shipped.Judge, Leanings: leanings}).Bytes()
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
	want := mentionsWith(shipped.Leanings)
	if !reflect.DeepEqual(mentionsWith(nil), want) {
		t.Error("a model without leanings is not lent the shipped ones")
	}
	if reflect.DeepEqual(mentionsWith(lexicon.NewLeanings(nil)), want) {
		t.Error("other leanings change nothing")
	}
}
