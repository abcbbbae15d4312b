package ner_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"hybridseg/ner"
)

func analyzeTexts(t *testing.T, texts []string) (*ner.Pipeline, []*ner.Analysis) {
	t.Helper()
	p, err := ner.New(ner.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var window []*ner.Analysis
	for _, text := range texts {
		window = append(window, p.Analyze(text, "en"))
	}
	return p, window
}

func TestSubtypes(t *testing.T) {
	p, window := analyzeTexts(t, []string{
		"Shares of Microsoft rose after it announced a new deal",
		"What a win for Manchester United in the derby",
		"Going to see the band Iron Maiden live on their new tour",
		"We are at Wembley Stadium for the final",
		"Watching Toy Story with the kids, such a good movie",
		"The season finale of Glee is on",
		"Barack Obama is flying to Germany",
	})
	got := map[string]string{}
	for _, e := range p.Recognize(window).Entities {
		got[e.Key] = e.Subtype
	}
	for key, want := range map[string]string{
		"microsoft": "company", "manchester united": "sports_team", "iron maiden": "band", "wembley stadium": "facility",
		"toy story": "movie", "glee": "tv_show", "barack obama": "", "germany": "",
	} {
		if subtype, found := got[key]; !found || subtype != want {
			t.Errorf("%s: found %t with the subtype %q, want %q", key, found, subtype, want)
		}
	}
}

func TestPooledMentionsAreBoundedAndDoNotDependOnOrder(t *testing.T) {
	var texts []string
	for i := range 5 * ner.PooledMentions {
		texts = append(texts, fmt.Sprintf("Shares of Microsoft rose %d points", i))
	}
	p, window := analyzeTexts(t, texts)
	want := p.Recognize(window).Profiles(ner.PooledMentions)
	const wordsAround = 6 // "of" counts twice
	if len(want) != 1 || len(want[0].Context) != wordsAround*ner.PooledMentions {
		t.Fatalf("got %+v, want one profile of %d mentions", want, ner.PooledMentions)
	}
	shuffled := slices.Clone(window)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), reflect.Swapper(shuffled))
	if got := p.Recognize(shuffled).Profiles(ner.PooledMentions); !reflect.DeepEqual(got, want) {
		t.Errorf("shuffled: got %v, want %v", got, want)
	}
}
