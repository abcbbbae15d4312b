package ner_test

import (
	"slices"
	"testing"

	"hybridseg/ner"
)

// annotate returns the names and values of one post, alone in its window.
func annotate(t *testing.T, config ner.Config, text string) (names, values []string) {
	t.Helper()
	p, err := ner.New(config)
	if err != nil {
		t.Fatal(err)
	}
	result := p.Recognize([]*ner.Analysis{p.Analyze(text, "")})
	for _, m := range result.Mentions(0) {
		names = append(names, text[m.Start:m.End])
	}
	for _, v := range result.Values(0) {
		values = append(values, text[v.Start:v.End])
	}
	return names, values
}

func TestNamesAndValuesOfTheNintendoPost(t *testing.T) {
	names, values := annotate(t, ner.Config{},
		"Yess! Yess! Its official Nintendo announced today that they Will release the Nintendo 3DS in north America march 27 for $250")
	if want := []string{"Nintendo", "Nintendo 3DS", "north America"}; !slices.Equal(names, want) {
		t.Errorf("got the names %q, want %q", names, want)
	}
	if want := []string{"today", "march 27", "$250"}; !slices.Equal(values, want) {
		t.Errorf("got the values %q, want %q", values, want)
	}
}

func TestADateIsNoName(t *testing.T) {
	for _, recognizer := range ner.Recognizers {
		names, values := annotate(t, ner.Config{Recognizer: recognizer}, "We fly to Paris on Friday and are back in October")
		if want := []string{"Friday", "October"}; !slices.Equal(values, want) || slices.Contains(names, "Friday") || slices.Contains(names, "October") {
			t.Errorf("%s found the names %q and the values %q", recognizer, names, values)
		}
	}
}

func TestValuesGiveWayToLongerAndListedNames(t *testing.T) {
	config := ner.Config{Names: []ner.Name{{Name: "Cyber Monday"}, {Name: "Wednesday"}}}
	names, values := annotate(t, config, "my cyber monday plan is to watch wednesday for 2 hours")
	if !slices.Equal(names, []string{"cyber monday", "wednesday"}) || !slices.Equal(values, []string{"2 hours"}) {
		t.Errorf("got the names %q and the values %q", names, values)
	}
}
