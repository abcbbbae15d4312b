package syntax_test

import (
	"fmt"

	"hybridseg/ner"
	"hybridseg/ner/feature"
)

func Example() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		panic(err)
	}
	parser, err := ner.ShippedParser()
	if err != nil {
		panic(err)
	}
	var post feature.Post
	feature.NewReader(lex, nil, nil).Read(&post, "the old ferry is leaving")
	for _, chunk := range parser.Parse(&post).Chunks {
		fmt.Println(chunk.Tag, post.Text[chunk.Start:chunk.End])
	}
	// Output:
	// NP the old ferry
	// VP is leaving
}
