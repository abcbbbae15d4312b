package eval_test

import (
	"fmt"

	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
)

func ExampleScore() {
	ada, oslo := corpus.Span{Start: 0, End: 3, Type: "person"}, corpus.Span{Start: 7, End: 11, Type: "location"}
	posts := []corpus.Post{{Text: "Ada in Oslo", Spans: []corpus.Span{ada, oslo}}}

	report := eval.Score(posts, [][]corpus.Span{{ada}}, eval.Options{})
	fmt.Printf("F1 %.2f, %s %s\n", report.Typed.F1(), report.Errors[0].Kind, report.Errors[0].Labelled)
	// Output: F1 0.67, missed Oslo
}
