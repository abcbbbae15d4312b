package romanhindi_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/romanhindi"
)

func Example() {
	text, reader := "match ka ticket kab", feature.NewReader(nil, nil, nil)
	fmt.Println(romanhindi.Language.Matches(lang.NewPost(text, "", reader)), romanhindi.Language.Matches(lang.NewPost(text, "tl", reader)))
	// Output: true false
}
