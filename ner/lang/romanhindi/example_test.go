package romanhindi_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/romanhindi"
)

func Example() {
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "match ka ticket kab")
	fmt.Println(romanhindi.Language.Matches(lang.NewPost(&text, "")), romanhindi.Language.Matches(lang.NewPost(&text, "tl")))
	// Output: true false
}
