package feature_test

import (
	"fmt"

	"hybridseg/ner"
	"hybridseg/ner/feature"
)

func ExampleReader() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		panic(err)
	}
	var post feature.Post
	feature.NewReader(lex, nil, nil).Read(&post, "gooooal #NewZealand")
	for _, word := range post.Words {
		fmt.Println(word.Key)
	}
	// Output:
	// goal
	// new zealand
}
