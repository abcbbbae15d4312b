package ner_test

import (
	"strings"
	"testing"

	"hybridseg/ner"
)

func TestSlipsAndShortFormsShareARow(t *testing.T) {
	p := pipeline(t, ner.Config{})
	for want, texts := range map[string][]string{
		"FC Zentrovia/4": {
			"he signs for FC Zentrovia", "she is the coach of FC Zentrovia", "fans of FC Zentrovia are angry", "HT: Zentrovia 1-0",
		},
		"Arsenal/3": {"he signs for Arsenal F.C. today", "Arsenal win again", "a goal for Arsenal"},
		"Orlovale/8": {
			"Orlovale scores again", "what a player Orlovale is", "I love Orlovale", "a goal by Orlovale", "well played Orlovale",
			"ask Orlovale why", "a pass from Olrovale", "I think Olrovale is the best",
		},
		"Dara Van Quill/4": {
			"a goal by Dara Van Quill", "I think Dara Van Quill is the best", "a great pass by DVQ tonight", "I think DVQ is the best player",
		},
		"Verrin Street/3":        {"a fire on Verrin Street", "I live on Verrin Street", "the shop on Verrin St is closed"},
		"Korea/1, North Korea/3": {"talks with North Korea", "a visit to North Korea", "news from North Korea", "I was born in Korea"},
	} {
		if got := strings.Join(rows(p, texts...), ", "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANameThatEndsInAnotherLetterIsNoTypo(t *testing.T) {
	texts := []string{"I bought the new Xbox S today"}
	for _, day := range []string{"today", "yesterday", "already", "again", "at last", "too"} {
		texts = append(texts, "I bought the new Xbox X "+day)
	}
	if got := strings.Join(rows(pipeline(t, ner.Config{}), texts...), ", "); got != "Xbox S/1, Xbox X/6" {
		t.Errorf("got %q", got)
	}
}

func TestATownIsItsTeamBesideAnotherTeam(t *testing.T) {
	p := pipeline(t, ner.Config{})
	for text, want := range map[string]string{"HT: Arsenal 0-0 Norwich": ner.Organization, "Arsenal fans are in Norwich": ner.Location} {
		entities := p.Recognize(analyze(p, []string{text})).Entities
		if len(entities) != 2 || entities[1].Key != "norwich" || entities[1].Type != want {
			t.Errorf("%q: got %+v", text, entities)
		}
	}
}
