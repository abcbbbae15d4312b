package ner_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/feature"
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

func TestPostsAreRoutedByScriptLabelAndWords(t *testing.T) {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		t.Fatal(err)
	}
	reader := feature.NewReader(lex, nil, nil)
	for _, c := range []struct {
		text, label string
		want        ner.Language
	}{
		{"We landed in Mumbai this morning", "", ner.English},
		{"Watching Kabhi Khushi again with the whole family tonight, and it is still the best film that I have ever seen", "en", ner.English},
		{"आज दिल्ली में बारिश हो रही है", "", ner.Hindi},
		{"RT @a: Delhi Metro में आज बहुत भीड़ है", "en", ner.Hindi},
		{"आज पुण्यात पाऊस पडत आहे", "mr", ner.Foreign},
		{"இன்று சென்னையில் மழை", "", ner.Tamil},
		{"ഇന്ന് കൊച്ചിയിൽ മഴ", "ML-in", ner.Malayalam},
		{"আজ কলকাতায় বৃষ্টি হচ্ছে", "", ner.Foreign},
		{"Aaj Delhi mein bahut garmi hai", "", ner.RomanHindi},
		{"Aaj Delhi mein bahut garmi hai", "in", ner.RomanHindi},
		{"match dekhne chalo", "hi", ner.RomanHindi},
		{"Hai semua, aku mau pergi ke Jakarta dengan teman tapi tak ada uang", "", ner.Foreign},
		{"No se si tu hermano ya llegó a Madrid, pero es la mera verdad", "", ner.Foreign},
		{"Hindi ko na alam kung nasaan ka sa Maynila ngayon", "", ner.Foreign},
		{"Se tu hai tempo, ci vediamo domani a Roma per la partita", "it", ner.Foreign},
	} {
		var post feature.Post
		reader.Read(&post, c.text)
		if got := ner.LanguageOf(&post, c.label); got != c.want {
			t.Errorf("%q labelled %q is %v, want %v", c.text, c.label, got, c.want)
		}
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
