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

func TestStoredPostsAndEarlierWindowsLeaveTheResultTheSame(t *testing.T) {
	fresh, used := pipeline(t, ner.Config{}), pipeline(t, ner.Config{})
	used.Recognize(analyze(used, append(allTexts(), match()[:9]...)))
	window := analyze(fresh, append(match(), allTexts()...))
	var stored []*ner.Analysis
	for _, a := range window {
		stored = append(stored, restored(t, used, a))
	}
	sameResults(t, used.RecognizeGroups(ner.NewGroup(stored)), fresh.Recognize(window), len(window), func(i int) int { return i })
}

func TestADamagedStoredPostIsRefused(t *testing.T) {
	p := pipeline(t, ner.Config{})
	stored, _ := p.Analyze(match()[1], "").AppendBinary(nil)
	for i := range stored {
		changed := slices.Clone(stored)
		changed[i] ^= 1
		for _, damaged := range [][]byte{changed, stored[:i]} {
			if _, err := p.RestoreAll([][]byte{damaged}); err == nil {
				t.Fatalf("damage at byte %d was not noticed", i)
			}
		}
	}
}

func TestPostsRestoredTogetherKeepNothingOfTheirInput(t *testing.T) {
	p, texts := pipeline(t, ner.Config{}), allTexts()
	var stored [][]byte
	for _, a := range analyze(p, texts) {
		data, _ := a.AppendBinary(nil)
		stored = append(stored, data)
	}
	all, err := p.RestoreAll(stored)
	if err != nil || len(all) != len(texts) {
		t.Fatalf("%d posts of %d: %v", len(all), len(texts), err)
	}
	for i, text := range texts {
		if clear(stored[i]); !reflect.DeepEqual(&all[i], p.Analyze(text, "")) {
			t.Errorf("%q came back changed", text)
		}
	}
}
