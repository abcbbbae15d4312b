package lexicon_test

import (
	"fmt"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

func Example() {
	builder := lexicon.NewBuilder()
	*builder.Entry(token.Keys("Port Verrin")) = lexicon.Entry{Keyphraseness: lexicon.ShareOf(0.5), Lists: lexicon.Location}

	lex, err := lexicon.Open(builder.Bytes())
	if err != nil {
		panic(err)
	}
	entry := lex.Find(token.Keys("PORT VERRIN"))
	fmt.Println(entry.Q(), entry.Lists.Names())
	// Output: 0.5 [location]
}
