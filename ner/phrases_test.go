package ner_test

import (
	"slices"
	"testing"

	"hybridseg/ner"
)

func phrasesOf(t *testing.T, label string, texts ...string) *ner.Result {
	p := pipeline(t, ner.Config{})
	var posts []*ner.Analysis
	for _, text := range texts {
		posts = append(posts, p.Analyze(text, label))
	}
	return p.RecognizeGroups(ner.NewGroup(posts))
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
	} {
		var got []string
		for _, phrase := range phrasesOf(t, c.label, c.text).Phrases(0) {
			got = append(got, phrase.Text)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%q has the phrases %q, want %q", c.text, got, c.want)
		}
	}
}

func TestSpellingsOfAPhraseHaveOneHash(t *testing.T) {
	texts := []string{"what a hattrick", "what a hat trick", "that is his hat-trick", "he did it #hattrick"}
	result := phrasesOf(t, "en", texts...)
	want := result.Phrases(0)[0].Hash
	for i, text := range texts {
		if !slices.ContainsFunc(result.Phrases(i), func(p ner.Phrase) bool { return p.Hash == want }) {
			t.Errorf("%q has the phrases %v, and none is that of %q", text, result.Phrases(i), texts[0])
		}
	}
}
