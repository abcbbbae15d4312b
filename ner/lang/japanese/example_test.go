package japanese_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/japanese"
	"hybridseg/ner/lang/languages"
)

func Example() {
	code, language := languages.Of(lang.NewPost("明日は子供たちと京都に行きます", "en", feature.NewReader(nil, nil, nil)))
	fmt.Println(code, language == japanese.Language)
	// Output: ja true
}
