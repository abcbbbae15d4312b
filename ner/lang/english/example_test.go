package english_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
)

func Example() {
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "Off to Lisbon")
	fmt.Println(english.Language.Matches(lang.NewPost(&text, "en-GB")), english.Language.Matches(lang.NewPost(&text, "pt")))
	// Output: true false
}
