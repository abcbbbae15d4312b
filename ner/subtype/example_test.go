package subtype_test

import (
	"context"
	"fmt"

	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

// With no posts to learn from, a typer goes by the senses of a name alone.
func ExampleTyper() {
	senses := subtype.Senses{}
	senses.Add([]string{"orlovale"}, subtype.Team, 9)
	senses.Add([]string{"orlovale"}, subtype.Company, 1)
	topics, err := subtype.LearnTopics(context.Background(), nil, nil, senses)
	if err != nil {
		panic(err)
	}
	classifier, err := subtype.LearnClassifier(context.Background(), nil, nil)
	if err != nil {
		panic(err)
	}

	typer := subtype.Typer{Topics: topics, Classifier: classifier}
	profile := subtype.Profile{Name: "Orlovale", Type: "organization", Words: []lexicon.Hash{lexicon.HashWord("orlovale")}}
	fmt.Println(typer.Label(nil, &profile).Subtype())
	// Output: sports_team
}
