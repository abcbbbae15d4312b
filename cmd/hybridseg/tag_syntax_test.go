package main

import (
	"slices"
	"strings"
	"testing"
)

type annotatedSpan struct {
	Text, Tag, Type, Subtype string
	Start, End               int
}

type annotatedPost struct {
	Text                     string
	Entities, Tokens, Chunks []annotatedSpan
	Informative              bool `json:"informative_capitals"`
}

func TestTagShowsSyntaxOnRequest(t *testing.T) {
	const input = "😀 The old dog is sleeping in Paris\nTHE OLD DOG IS SLEEPING AGAIN\nel perro viejo está durmiendo en la casa de mi abuela\n"
	posts := parseLines[annotatedPost](t, invoke(t, input, "tag", "-", "--format=text", "--json", "--syntax").expect(t, 0).out)
	var got []string
	for _, s := range slices.Concat(posts[0].Tokens, posts[0].Chunks) {
		got = append(got, string([]rune(posts[0].Text)[s.Start:s.End])+"/"+s.Tag)
	}
	const want = "😀/E The/D old/A dog/N is/V sleeping/V in/P Paris/^ The old dog/NP is sleeping/VP in/PP Paris/NP"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !posts[0].Informative || posts[1].Informative {
		t.Errorf("informative capitals: got %t and %t, want true and false", posts[0].Informative, posts[1].Informative)
	}
	if len(posts[2].Tokens) > 0 {
		t.Errorf("a Spanish post got English tags: %v", posts[2].Tokens)
	}
	if out := invoke(t, input, "tag", "-", "--format=text", "--syntax").out; !strings.Contains(out, "dog/N") || !strings.Contains(out, "[NP The old dog]") {
		t.Errorf("no tags or chunks in %s", out)
	}
	if out := invoke(t, input, "tag", "-", "--format=text", "--json").out; strings.Contains(out, "chunks") {
		t.Errorf("chunks were not asked for: %s", out)
	}
}

func TestTagShowsValuesAndSubtypesAmongEntities(t *testing.T) {
	got := parseLines[annotatedPost](t, invoke(t, "£5 says Microsoft will open an office in Paris tomorrow\n", "tag", "-", "--format=text", "--json").out)[0].Entities
	want := []annotatedSpan{
		{Text: "£5", Type: "money", End: 2},
		{Text: "Microsoft", Type: "organization", Subtype: "company", Start: 8, End: 17},
		{Text: "Paris", Type: "location", Start: 41, End: 46},
		{Text: "tomorrow", Type: "date", Start: 47, End: 55},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRecordsHaveSubtypesAndNoValues(t *testing.T) {
	out := invoke(t, inputLine(0, "On Friday Microsoft announced a deal worth $3 billion"), "scan", "-", "--json").expect(t, 0).out
	records := parseLines[struct{ Key, Subtype string }](t, out)
	if records = slices.Compact(records); len(records) != 1 || records[0].Key != "microsoft" || records[0].Subtype != "company" {
		t.Errorf("got %+v, want the company Microsoft alone", records)
	}
}
