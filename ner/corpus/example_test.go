package corpus_test

import (
	"fmt"

	"hybridseg/ner/corpus"
)

func ExampleParse() {
	posts, err := corpus.Parse("off O\nto O\nPort B-LOC\nVerrin I-LOC\n", nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(posts[0].Text, posts[0].Spans)
	// Output: off to Port Verrin [{7 18 LOC}]
}
