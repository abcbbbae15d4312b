package demo_test

import (
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/lexicon"
	"hybridseg/stream/demo"
)

func TestTheStreamRepeats(t *testing.T) {
	if posts := demo.Posts(); len(posts) < 1000 || !slices.Equal(posts, demo.Posts()) {
		t.Errorf("two calls of %d posts differ", len(posts))
	}
}

func TestTheNewcomerIsInNoLexicon(t *testing.T) {
	shipped, err := ner.ShippedLexicon()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{demo.Newcomer: false, "New Zealand": true} {
		if known := shipped.Find(strings.Fields(ner.Key(name))) != (lexicon.Entry{}); known != want {
			t.Errorf("%s: known = %v", name, known)
		}
	}
}
