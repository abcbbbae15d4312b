package portuguese_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/lang/portuguese"
)

func Example() {
	code, language := languages.Of(lang.NewPost("Amanhã vamos ao Porto com as crianças", "en,pt", feature.NewReader(nil, nil, nil)))
	fmt.Println(code, language == portuguese.Language)
	// Output: pt true
}
