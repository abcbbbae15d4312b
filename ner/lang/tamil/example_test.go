package tamil_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/tamil"
)

func Example() {
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "இன்று சென்னையில் மழை")
	fmt.Println(tamil.Language.Matches(lang.NewPost(&text, "ta")), tamil.Language.Matches(lang.NewPost(&text, "en")))
	// Output: true true
}
