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
			"he signs for FC Zentrovia", "she is the coach of FC Zentrovia", "fans of FC Zentrovia are angry", "I have a ticket for Zentrovia",
		},
		"Orlovale/8": {
			"Orlovale scores again", "what a player Orlovale is", "I love Orlovale", "a goal by Orlovale", "well played Orlovale",
			"ask Orlovale why", "a pass from Olrovale", "I think Olrovale is the best",
		},
		"Korea/1, North Korea/3": {"talks with North Korea", "a visit to North Korea", "news from North Korea", "I was born in Korea"},
	} {
		if got := strings.Join(rows(p, texts...), ", "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
