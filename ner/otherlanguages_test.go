package ner_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"hybridseg/ner"
)

// mentionsIn returns each text's mentions, as the text and its type, in a window of unlabelled posts.
func mentionsIn(t *testing.T, config ner.Config, texts ...string) [][]string {
	t.Helper()
	p := pipeline(t, config)
	result, found := p.Recognize(analyze(p, texts)), make([][]string, len(texts))
	for i, text := range texts {
		for _, m := range result.Mentions(i) {
			found[i] = append(found[i], text[m.Start:m.End]+"/"+m.Type)
		}
	}
	return found
}

func TestEachLanguageGivesItsNamesWithNoLabel(t *testing.T) {
	for text, want := range map[string][]string{
		"ayer vi a Lucía Ferrández en Sevilla y no me lo creo":     {"Lucía Ferrández/person", "Sevilla/location"},
		"RT @ana: gente, o Rui Valadares chegou ontem em Salvador": {"Rui Valadares/person", "Salvador/location"},
		"ça y est, Camille Verdurand est de retour d'Italie":       {"Camille Verdurand/person", "Italie/location"},
		"Heute hat Jonas Kellerbach eine Wohnung in Köln gefunden": {"Jonas Kellerbach/person", "Köln/location"},
		"RT @ken: 今日は山本健太さんと京都に行きましたwww\n#拡散希望":                    {"山本健太/person", "京都/location"},
	} {
		if got := mentionsIn(t, ner.Config{}, text)[0]; !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
}

func TestAWordIsNoMentionOfAnotherLanguagesName(t *testing.T) {
	for _, c := range []struct{ named, plain string }{
		{"I had lunch with Linda for the %dth time", "qué linda está la tarde hoy"},
		{"another %d fires are burning in Fresno, CA tonight", "ça ne va pas du tout ce matin"},
		{"I had lunch with Bella for the %dth time", "che bella giornata che abbiamo passato insieme"},
		{"hoy compré %d cupones de la ONCE en Madrid", "I have only been there once in my life"},
	} {
		texts := []string{c.plain}
		for i := range 40 {
			texts = append(texts, fmt.Sprintf(c.named, i+4))
		}
		if got := mentionsIn(t, ner.Config{}, texts...); got[0] != nil || got[1] == nil {
			t.Errorf("%q has %q, beside %q with %q", texts[0], got[0], texts[1], got[1])
		}
	}
}

func TestListedNamesAreFoundHoweverAPostIsCut(t *testing.T) {
	config := ner.Config{Names: []ner.Name{{Name: "青空食堂", Type: ner.Organization}, {Name: "L'Atelier Bleu", Type: ner.Organization}}}
	got := mentionsIn(t, config, "昨日は青空食堂でご飯を食べました", "nous avons mangé à l'Atelier Bleu hier soir")
	if !slices.Equal(got[0], []string{"青空食堂/organization"}) || !slices.Equal(got[1], []string{"l'Atelier Bleu/organization"}) {
		t.Errorf("got %q", got)
	}
}

// Each language splits a hashtag by its own words, so one spelling may have several keys.
func TestAHashtagOfSeveralLanguagesOwesNothingToWhichComesFirst(t *testing.T) {
	texts := []string{
		"So many runners at the #BostonMarathon today, and all of them smiling",
		"un site pour les parents et les coureurs du #BostonMarathon",
		"She finished the Boston Marathon in under three hours",
	}
	p := pipeline(t, ner.Config{})
	forward := p.Recognize(analyze(p, texts)).Entities
	slices.Reverse(texts)
	if backward := p.Recognize(analyze(p, texts)).Entities; len(forward) == 0 || !reflect.DeepEqual(forward, backward) {
		t.Errorf("in one order: %+v\nin the other: %+v", forward, backward)
	}
}
