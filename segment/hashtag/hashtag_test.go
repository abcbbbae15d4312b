package hashtag_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

func ExampleSplitter() {
	lex, err := ner.ShippedLexicon()
	if err != nil {
		panic(err)
	}
	fmt.Println(hashtag.NewSplitter(lex).Split("#prayfornewzealand"))
	// Output: [pray for new zealand]
}

var common = map[string]float64{
	"goal": 1e-4, "good": 1e-3, "pray": 1e-5, "for": 1e-2, "the": 5e-2, "flood": 1e-5, "cafe": 1e-5, "now": 1e-3, "here": 1e-3, "nowhere": 1e-5,
}

// commonWith returns a lexicon of the common words, with a model of hashtags or none.
func commonWith(t *testing.T, model []byte) *lexicon.Lexicon {
	b := lexicon.NewBuilder()
	for word, p := range common {
		b.Word(word).Frequency = lexicon.FrequencyOf(p)
	}
	b.HashtagModel = model
	lex, err := lexicon.Open(b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return lex
}

func TestAnUntrainedSplitter(t *testing.T) {
	splitter := hashtag.NewSplitter(commonWith(t, nil))
	for tag, want := range map[string]string{
		"#prayfortheflood": "pray for the flood",
		"#PrayForOrlovale": "pray for orlovale",
		"#Orlovale":        "orlovale",
		"＃pray__for_":      "pray for",
		"nowhere":          "nowhere",
		"NowHere":          "now here",
		"#GoodCafé":        "good cafe",
		"#Straße":          "strasse",
		"#नई_दिल्ली":       "नई दिल्ली",
		"#":                "",
	} {
		if got := strings.Join(splitter.Split(tag), " "); got != want {
			t.Errorf("%s: %q, want %q", tag, got, want)
		}
	}
}

func TestSplittingLosesNoLetter(t *testing.T) {
	splitter, random := hashtag.NewSplitter(commonWith(t, nil)), rand.New(rand.NewPCG(2, 2))
	pieces := []string{"for", "The", "X", "9", "ß", "É", "e\u0301", "ǅ", "ŋ", "ﬁ", "Ｗ", "ж", "दि", "\xff", strings.Repeat("q", 60)}
	for range 3000 {
		tag := ""
		for range 1 + random.IntN(6) {
			tag += pieces[random.IntN(len(pieces))]
		}
		if keys := splitter.Split(tag); strings.Join(keys, "") != token.Fold(tag) {
			t.Fatalf("%q split into %q", tag, keys)
		}
	}
}

func TestATrainedSplitterIsStored(t *testing.T) {
	examples := []hashtag.Example{
		{Hashtag: "nowhere", Splits: [][]string{{"now", "here"}}},
		{Hashtag: "goodgoal", Splits: [][]string{{"good", "goal"}}},
		{Hashtag: "mislabelled", Splits: [][]string{{"other", "letters"}}},
	}
	model := hashtag.Train(commonWith(t, nil), examples, maps.Keys(common))
	if got := strings.Join(hashtag.NewSplitter(commonWith(t, model)).Split("nowhere"), " "); got != "now here" {
		t.Errorf("after training: %q", got)
	}
	if !bytes.Equal(hashtag.Train(commonWith(t, nil), examples, maps.Keys(common)), model) {
		t.Error("training again gave another model")
	}
}
