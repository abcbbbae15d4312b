package languages_test

import (
	"fmt"
	"log"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang/languages"
)

func ExampleOf() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		log.Fatal(err)
	}
	var text feature.Post
	feature.NewReader(lex, nil, nil).Read(&text, "Aaj Delhi mein bahut garmi hai")
	fmt.Println(languages.Of(&text, "en").Tag)
	// Output: hi-Latn
}

func TestPostsAreRoutedByScriptLabelAndWords(t *testing.T) {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		t.Fatal(err)
	}
	reader := feature.NewReader(lex, nil, nil)
	for _, c := range []struct {
		text, label, want string
	}{
		{"We landed in Mumbai this morning", "", "en"},
		{"Watching Kabhi Khushi again with the whole family tonight, and it is still the best film that I have ever seen", "en", "en"},
		{"आज दिल्ली में बारिश हो रही है", "", "hi"},
		{"RT @a: Delhi Metro में आज बहुत भीड़ है", "en", "hi"},
		{"आज पुण्यात पाऊस पडत आहे", "mr", ""},
		{"இன்று சென்னையில் மழை", "", "ta"},
		{"ഇന്ന് കൊച്ചിയിൽ മഴ", "ML-in", "ml"},
		{"আজ কলকাতায় বৃষ্টি হচ্ছে", "", ""},
		{"Aaj Delhi mein bahut garmi hai", "", "hi-Latn"},
		{"Aaj Delhi mein bahut garmi hai", "in", "hi-Latn"},
		{"match dekhne chalo", "hi", "hi-Latn"},
		{"Hai semua, aku mau pergi ke Jakarta dengan teman tapi tak ada uang", "", ""},
		{"No se si tu hermano ya llegó a Madrid, pero es la mera verdad", "", ""},
		{"Hindi ko na alam kung nasaan ka sa Maynila ngayon", "", ""},
		{"Se tu hai tempo, ci vediamo domani a Roma per la partita", "it", ""},
	} {
		var post feature.Post
		reader.Read(&post, c.text)
		got := ""
		if language := languages.Of(&post, c.label); language != nil {
			got = language.Tag
		}
		if got != c.want {
			t.Errorf("%q labelled %q is %q, want %q", c.text, c.label, got, c.want)
		}
	}
}
