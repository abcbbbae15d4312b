package spanish_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/lang/spanish"
)

func Example() {
	code, language := languages.Of(lang.NewPost("Mañana vamos a Sevilla con los niños", "en,es", feature.NewReader(nil, nil, nil)))
	fmt.Println(code, language == spanish.Language)
	// Output: es true
}
