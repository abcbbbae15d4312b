package training_test

import (
	"context"
	"fmt"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/training"
)

func ExampleFit() {
	posts, err := corpus.Parse("take O\nzorvex B-drug\ndaily O\n\nwe O\nwalk O\ndaily O\n", nil)
	if err != nil {
		panic(err)
	}
	model, err := training.Fit(context.Background(), posts, training.Recipe{Learner: "crf"})
	if err != nil {
		panic(err)
	}
	pipeline, err := ner.New(ner.Config{Model: model})
	if err != nil {
		panic(err)
	}
	for _, entity := range pipeline.Recognize([]*ner.Analysis{pipeline.Analyze("take zorvex daily", "en")}).Entities {
		fmt.Println(entity.Name, entity.Type)
	}
	// Output: zorvex drug
}
