package segment_test

import (
	"fmt"
	"strings"

	"hybridseg/ner"
	"hybridseg/segment"
	"hybridseg/segment/token"
)

// The lexicon knows "new zealand". Only the votes on the first post say that "port verrin" is a
// phrase, and the second post learns it from them.
func Example() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		panic(err)
	}
	first, second := token.Keys("Port Verrin is flooded"), token.Keys("leaving new zealand for port verrin")
	posts := []segment.Post{segment.NewPost(lex, segment.Iter, first), segment.NewPost(lex, segment.Iter, second)}
	const voters = 2
	posts[0].Votes = []segment.Vote{{Start: 0, Len: 2, Voters: 0b11, Confidence: 230}}

	var window segment.Window
	window.Split(lex, posts, segment.Iter, voters)
	for _, s := range window.AppendSegments(nil, 1) {
		fmt.Println(strings.Join(second[s.Start:s.Start+s.Len], " "))
	}
	// Output:
	// leaving
	// new zealand
	// for
	// port verrin
}
