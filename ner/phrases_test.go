package ner_test

import (
	"slices"
	"testing"

	"hybridseg/ner"
)

func phrasesOf(t *testing.T, label string, texts ...string) *ner.Phrases {
	t.Helper()
	p := pipeline(t, ner.Config{})
	var posts []*ner.Analysis
	for _, text := range texts {
		posts = append(posts, p.Analyze(text, label))
	}
	return p.RecognizeGroups(ner.NewGroup(posts)).Phrases()
}

func TestPhrasesAreWhatAPostSaysBesideItsNames(t *testing.T) {
	for _, c := range []struct {
		label, text string
		want        []string
	}{
		{"en", "omg there was just an earthquake in San Francisco on Friday @usgs 42 https://example.com/x", []string{"earthquake"}},
		{"en", "that is a red card", []string{"card", "red", "red card"}},
		{"en", "what a goooooal", []string{"goal"}},
		{"hi", "यह बहुत तेज भूकंप था", []string{"तेज", "भूकंप"}},
		{"es", "pero que fue eso, un terremoto #fuerzaatodos", []string{"#fuerzaatodos", "terremoto"}},
		{"", "gente, não acredito que teve um apagão", []string{"acredito", "apagão"}},
		{"", "mais c'était quoi cette explosion", []string{"explosion"}},
		{"", "das war doch gerade ein Erdbeben oder", []string{"Erdbeben"}},
		{"", "今なんか地震があったんだけど", []string{"地震"}},
	} {
		var got []string
		phrases := phrasesOf(t, c.label, c.text)
		for _, phrase := range phrases.AppendIn(nil, 0) {
			got = append(got, phrases.Spelling(phrase, []int32{0}).Text)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%q has the phrases %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSpellingsOfAPhraseAreOne(t *testing.T) {
	texts := []string{"what a hattrick", "what a hat trick", "that is his hat-trick", "he did it #hattrick"}
	phrases := phrasesOf(t, "en", texts...)
	phrase, _ := phrases.Find("hattrick")
	for i, text := range texts {
		if !slices.Contains(phrases.AppendIn(nil, i), phrase) {
			t.Errorf("%q lacks the phrase", text)
		}
	}
	if got := phrases.Spelling(phrase, []int32{0, 1, 2, 3}); got.Key != "hat trick" || got.Hashtag {
		t.Errorf("it is spelt %v, want the commoner two words", got)
	}
}
