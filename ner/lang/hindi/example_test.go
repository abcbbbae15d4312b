package hindi_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/hindi"
)

func Example() {
	text, reader := "आज दिल्ली में बारिश हो रही है", feature.NewReader(nil, nil, nil)
	fmt.Println(hindi.Language.Matches(lang.NewPost(text, "", reader)), hindi.Language.Matches(lang.NewPost(text, "mr", reader)))
	// Output: true false
}
