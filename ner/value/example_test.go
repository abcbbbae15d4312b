package value_test

import (
	"fmt"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/value"
)

func ExampleFind() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		panic(err)
	}
	var post feature.Post
	feature.NewReader(lex, nil, nil).Read(&post, "tickets are $250 until march 27")
	for _, v := range value.Find(&post) {
		fmt.Println(v.Type, post.Text[v.Start:v.End])
	}
	// Output:
	// money $250
	// date march 27
}
