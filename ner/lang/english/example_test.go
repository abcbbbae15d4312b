package english_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
)

func Example() {
	text, reader := "Lisbon", feature.NewReader(nil, nil, nil)
	fmt.Println(english.Language.Matches(lang.NewPost(text, "en-GB", reader)), english.Language.Matches(lang.NewPost(text, "pt", reader)))
	// Output: true false
}
