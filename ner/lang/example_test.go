package lang_test

import (
	"fmt"
	"unicode"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
)

func ExampleLanguage() {
	greek := &lang.Language{
		Tag:     "el",
		Matches: func(post lang.Post) bool { return post.WrittenIn(unicode.Greek) },
		Corpora: []string{"ner-el/posts/train"},
	}
	var text feature.Post
	feature.NewReader(nil, nil, nil).Read(&text, "Καλημέρα από την Αθήνα, good morning")
	fmt.Println(greek.Matches(lang.NewPost(&text, "en")))
	// Output: true
}
