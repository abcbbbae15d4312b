package tamil_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/tamil"
)

func Example() {
	text, reader := "இன்று சென்னையில் மழை", feature.NewReader(nil, nil, nil)
	fmt.Println(tamil.Language.Matches(lang.NewPost(text, "ta", reader)), tamil.Language.Matches(lang.NewPost(text, "en", reader)))
	// Output: true true
}
