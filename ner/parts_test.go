package ner_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"hybridseg/ner"
)

// match returns differently worded posts on one person, whose full name only a few of them give.
func match() (texts []string) {
	for i := range 60 {
		texts = append(texts, fmt.Sprintf("minute %d and Quillon has scored again in Lisbon", i))
		if i%20 == 0 {
			texts = append(texts, fmt.Sprintf("a goal by Dara Quillon after %d minutes, for $250", i))
		}
	}
	return append(texts, "vamos Lisbon que no se puede perder", "#DaraQuillon")
}

func sameResults(t *testing.T, got, want *ner.Result, posts int, postOf func(int) int) {
	t.Helper()
	if !reflect.DeepEqual(got.Entities, want.Entities) {
		t.Fatalf("got  %+v\nwant %+v", got.Entities, want.Entities)
	}
	for i := range posts {
		if !slices.Equal(got.Mentions(i), want.Mentions(postOf(i))) || !slices.Equal(got.Values(i), want.Values(postOf(i))) {
			t.Fatalf("post %d: got %+v, want %+v", i, got.Mentions(i), want.Mentions(postOf(i)))
		}
	}
}

func TestAWindowInPartsHasOneRowForEachThingInAnyOrder(t *testing.T) {
	p, texts := pipeline(t, ner.Config{}), match()
	window := slices.Repeat(analyze(p, texts), 2*ner.PartPosts/len(texts)+1)
	want := p.Recognize(window)
	var keys []string
	for _, e := range want.Entities {
		keys = append(keys, e.Key)
	}
	if !slices.Equal(keys, []string{"dara quillon", "lisbon"}) {
		t.Errorf("got %q", keys)
	}
	if last := len(window) - 3; len(want.Mentions(last)) != 2 || len(want.Segments(last)) < 5 {
		t.Errorf("%q has %+v and %v", window[last].Text(), want.Mentions(last), want.Segments(last))
	}

	order := rand.New(rand.NewPCG(1, 1)).Perm(len(window))
	shuffled := make([]*ner.Analysis, len(window))
	for i, post := range order {
		shuffled[i] = window[post]
	}
	sameResults(t, p.Recognize(shuffled), want, len(window), func(i int) int { return order[i] })
}

func TestPackedPostsGiveTheSameResult(t *testing.T) {
	p := pipeline(t, ner.Config{})
	window := analyze(p, match())
	var packed []*ner.Analysis
	for _, a := range window {
		stored, _ := a.AppendBinary(nil)
		restored, err := p.RestorePacked(stored)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := restored.AppendBinary(nil); !slices.Equal(again, stored) || restored.Wording() != a.Wording() {
			t.Errorf("%q has changed", a.Text())
		}
		packed = append(packed, restored)
	}
	sameResults(t, p.Recognize(packed), p.Recognize(window), len(window), func(i int) int { return i })
}
