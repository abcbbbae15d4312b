package ner_test

import (
	"fmt"
	"slices"
	"testing"

	"hybridseg/ner"
)

func TestANameOfDoubtfulTypeNeedsMoreConfidence(t *testing.T) {
	p := pipeline(t, ner.Config{})
	leastAccepted, mostRejected := 1.0, 0.0
	for _, name := range []string{"Quantrex", "Velmora", "Tarvo", "Kesto", "Brindle", "Marlix", "Sorrel", "Wicket"} {
		for _, form := range []string{"%s tonight", "Anyone tried %s", "So %s was fun", "%s said so", "Thanks %s", "Go %s", "hi %s", "%s is my friend"} {
			for _, x := range p.Explain(analyze(p, []string{fmt.Sprintf(form, name)})).Explanations(0) {
				switch x.Verdict {
				case ner.IsName:
					leastAccepted = min(leastAccepted, x.Confidence)
				case ner.Rejected:
					mostRejected = max(mostRejected, x.Confidence)
				}
			}
		}
	}
	if mostRejected <= leastAccepted {
		t.Errorf("one threshold between %.2f and %.2f decides all", mostRejected, leastAccepted)
	}
}

func TestARecurringNameOfDoubtfulTypeKeepsItsPosts(t *testing.T) {
	var texts []string
	for i := range 25 {
		for _, form := range []string{"loving Quantrex so much, day %d", "anyone tried Quantrex? asking for %d", "so Quantrex was fun, %d stars", "not a fan of Quantrex, take %d"} {
			texts = append(texts, fmt.Sprintf(form, i))
		}
	}
	if got := rows(pipeline(t, ner.Config{}), texts...); !slices.Equal(got, []string{"Quantrex/100"}) {
		t.Errorf("got %q", got)
	}
}

func TestANameMayBeLongerThanASegmentOrHoldASign(t *testing.T) {
	const long, signed = "United States Department of Housing and Urban Development", "Captain America: The Winter Soldier"
	p := pipeline(t, ner.Config{})
	for name, text := range map[string]string{long: "a grant from the " + long + " came today", signed: "new trailer for " + signed + " is out"} {
		if got := rows(p, text); !slices.Equal(got, []string{name + "/1"}) {
			t.Errorf("%q names %q", text, got)
		}
	}
	if got := rows(p, "new trailer for Captain America:\nThe Winter Soldier is out"); slices.Contains(got, signed+"/1") {
		t.Errorf("a name crosses a line: %q", got)
	}
	listing := pipeline(t, ner.Config{Names: []ner.Name{{Name: "Housing"}}})
	if got := rows(listing, "a grant from the "+long+" came today"); !slices.Contains(got, "Housing/1") || slices.Contains(got, long+"/1") {
		t.Errorf("a user's name inside another gives %q", got)
	}
}

func TestAChantCountsForItsName(t *testing.T) {
	got := rows(pipeline(t, ner.Config{}), "a goal by Marco Quill", "I think Marco Quill is the best", "Marco Marco Marco Marco !!!", "go go go")
	if !slices.Equal(got, []string{"Marco Quill/3"}) {
		t.Errorf("got %q", got)
	}
}
