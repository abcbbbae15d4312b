package french_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/french"
	"hybridseg/ner/lang/languages"
)

func Example() {
	code, language := languages.Of(lang.NewPost("Demain nous allons à Lyon avec les enfants", "en,fr", feature.NewReader(nil, nil, nil)))
	fmt.Println(code, language == french.Language)
	// Output: fr true
}
