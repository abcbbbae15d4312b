package malayalam_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/malayalam"
)

func Example() {
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "ഇന്ന് കൊച്ചിയിൽ മഴ")
	fmt.Println(malayalam.Language.Matches(lang.NewPost(&text, "ml")), malayalam.Language.Matches(lang.NewPost(&text, "en")))
	// Output: true true
}
