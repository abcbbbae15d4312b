package ner_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/token"
)

func TestIndianWordsSurviveWhole(t *testing.T) {
	for _, word := range []string{
		"प्रधानमंत्री", "कांग्रेस", "जहाँ", "दुःख", "श्री", "डॉक्टर", "क्\u200dष",
		"திருச்சிராப்பள்ளி", "கொழும்பு", "ஃபேஸ்புக்", "ஸ்ரீ", "ஔவை",
		"തിരുവനന്തപുരം", "കോഴിക്കോട്", "മോഹൻലാൽ", "ദുഃഖം",
		"nahiii", "kyunki",
	} {
		text := "(" + word + "। #" + word + "!"
		tokens := token.Append(nil, text)
		if len(tokens) != 5 || tokens[1].In(text) != word || tokens[3].In(text) != "#"+word {
			t.Errorf("%q is split as %v", text, tokens)
		}
		if key := ner.Key("#" + word); strings.ReplaceAll(key, "\u200d", "") != strings.ReplaceAll(word, "\u200d", "") {
			t.Errorf("%q folds to %q", word, key)
		}
	}
	for _, pair := range [][2]string{{"\u095bमीन", "ज\u093cमीन"}, {"க\u0bcaழும்பு", "க\u0bc6\u0bbeழும்பு"}, {"ക\u0d4bട്ടയം", "ക\u0d47\u0d3eട്ടയം"}} {
		if ner.Key(pair[0]) != ner.Key(pair[1]) {
			t.Errorf("%+q are one word, and have two keys", pair)
		}
	}
	if ner.Key("राम") == ner.Key("रोम") {
		t.Error("a vowel sign was folded away")
	}
}

func TestAMixedWindowHasNamesFromEachLanguage(t *testing.T) {
	p, err := ner.New(ner.Config{})
	if err != nil {
		t.Fatal(err)
	}
	places := map[string]string{
		"We landed in Lisbon this morning":                          "Lisbon",
		"आज दिल्ली में भारी बारिश हुई":                              "दिल्ली",
		"அவர் நேற்று கொழும்பு நகருக்கு சென்றார்":                    "கொழும்பு",
		"ഇത് കോട്ടയം ജില്ലയിലെ ഒരു ഗ്രാമമാണ്":                       "കോട്ടയം",
		"kal hum sab Mumbai ja rahe hain, wahan bahut baarish hogi": "Mumbai",
	}
	var fresh, restored []*ner.Analysis
	for text := range places {
		a := p.Analyze(text, "")
		stored, _ := a.AppendBinary(nil)
		back, err := p.RestoreAll([][]byte{stored})
		if err != nil {
			t.Fatal(err)
		}
		fresh, restored = append(fresh, a), append(restored, &back[0])
	}
	result := p.Recognize(fresh)
	for i, a := range fresh {
		isPlace := func(m ner.Mention) bool {
			return m.Type == ner.Location && strings.HasPrefix(a.Text()[m.Start:m.End], places[a.Text()])
		}
		if !slices.ContainsFunc(result.Mentions(i), isPlace) {
			t.Errorf("%q has %v", a.Text(), result.Mentions(i))
		}
	}
	if again := p.Recognize(restored); !reflect.DeepEqual(again.Entities, result.Entities) {
		t.Errorf("stored posts give %v, not %v", again.Entities, result.Entities)
	}
}
