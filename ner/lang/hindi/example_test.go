package hindi_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/hindi"
)

func Example() {
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "आज दिल्ली में बारिश हो रही है")
	fmt.Println(hindi.Language.Matches(lang.NewPost(&text, "")), hindi.Language.Matches(lang.NewPost(&text, "mr")))
	// Output: true false
}
