package languages_test

import (
	"fmt"
	"log"
	"testing"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
)

func ExampleOf() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		log.Fatal(err)
	}
	code, language := languages.Of(lang.NewPost("Aaj Delhi mein bahut garmi hai", "en", feature.NewReader(lex, nil, nil)))
	fmt.Println(code, language.Tag)
	// Output: hi hi-Latn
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
		{"No se si tu hermano ya llegó a Madrid, pero es la mera verdad", "", "es"},
		{"Hindi ko na alam kung nasaan ka sa Maynila ngayon", "", ""},
		{"Se tu hai tempo, ci vediamo domani a Roma per la partita", "it", ""},
		{"não acredito que o jogo já acabou", "", "pt"},
		{"não acredito que o jogo já acabou", "es", "pt"},
		{"ça commence à quelle heure ce soir ?", "en", "fr"},
		{"Das war heute wirklich ein langer Tag", "en,fr,de", "de"},
		{"I cannot believe that the match is over already", "de", "en"},
		{"Real Madrid", "es", "es"},
		{"Real Madrid", "", "en"},
		{"Barack Obama", "it", "en"},
		{"Günaydın Sedat", "", ""},
		{"今日は iPhone を買った", "en", "ja"},
		{"我们明天去北京看朋友", "", ""},
		{`no idea what happened there ¯\_(ツ)_/¯`, "", "en"},
	} {
		got := ""
		if _, language := languages.Of(lang.NewPost(c.text, c.label, reader)); language != nil {
			got = language.Tag
		}
		if got != c.want {
			t.Errorf("%q labelled %q is %q, want %q", c.text, c.label, got, c.want)
		}
	}
}
