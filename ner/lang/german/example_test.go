package german_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/german"
	"hybridseg/ner/lang/languages"
)

func Example() {
	code, language := languages.Of(lang.NewPost("Morgen fahren wir mit den Kindern nach Köln", "en,de", feature.NewReader(nil, nil, nil)))
	fmt.Println(code, language == german.Language)
	// Output: de true
}
