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
		Matches: func(post *lang.Post) bool { return post.WrittenIn(unicode.Greek) },
		Corpora: []lang.Corpus{{Path: "ner-el/posts/train.conll"}},
	}
	text, reader := "Καλημέρα από την Αθήνα, good morning", feature.NewReader(nil, nil, nil)
	fmt.Println(greek.Matches(lang.NewPost(text, "en", reader)))
	// Output: true
}
