package malayalam_test

import (
	"fmt"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/malayalam"
)

func Example() {
	text, reader := "ഇന്ന് കൊച്ചിയിൽ മഴ", feature.NewReader(nil, nil, nil)
	fmt.Println(malayalam.Language.Matches(lang.NewPost(text, "ml", reader)), malayalam.Language.Matches(lang.NewPost(text, "en", reader)))
	// Output: true true
}
