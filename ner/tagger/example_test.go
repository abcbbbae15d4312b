package tagger_test

import (
	"context"
	"fmt"

	"hybridseg/ner/tagger"
)

// A tagger whose only feature is whether a word has a capital.
func Example() {
	small, capital := []tagger.Feature{tagger.FeatureOf(0, 1)}, []tagger.Feature{tagger.FeatureOf(0, 2)}
	data := tagger.NewDataset(tagger.SpanLabels([]string{"name"}))
	data.Add([]tagger.Token{{Features: small, Labels: []uint8{0}}, {Features: capital, Labels: []uint8{uint8(tagger.Begin(0))}}})
	model, err := tagger.TrainCRF(context.Background(), data, tagger.Options{Epochs: 20, Rate: 0.5})
	if err != nil {
		panic(err)
	}

	post := [][]tagger.Feature{small, capital}
	scores := make(tagger.Scores, len(post)*model.Width())
	for i, features := range post {
		model.Add(scores[i*model.Width():], features)
	}
	var lattice tagger.Lattice
	model.Infer(&lattice, scores)
	for _, label := range model.Best(nil, &lattice) {
		fmt.Println(model.Labels()[label])
	}
	// Output:
	// O
	// B-name
}
