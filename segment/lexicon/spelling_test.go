package lexicon_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

var common = map[string]float64{
	"goal": 1e-4, "good": 1e-3, "god": 1e-4, "so": 1e-3, "www": 1e-5, "happy": 1e-4,
	"pray": 1e-5, "for": 1e-2, "the": 5e-2, "flood": 1e-5, "cafe": 1e-5, "now": 1e-3, "here": 1e-3, "nowhere": 1e-5,
}

func TestUnstretch(t *testing.T) {
	lex := open(t, builderOf(common).Bytes())
	for key, want := range map[string]string{
		"gooooal": "goal", "goooood": "good", "sooo": "so", "happyyyy": "happy",
		"www": "www", "good": "good", "1000": "1000", "": "",
	} {
		if got := lex.Unstretch(key); got != want {
			t.Errorf("%q became %q, want %q", key, got, want)
		}
	}
}

func TestSplitHashtagUntrained(t *testing.T) {
	lex := open(t, builderOf(common).Bytes())
	for hashtag, want := range map[string]string{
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
		if got := strings.Join(lex.SplitHashtag(hashtag), " "); got != want {
			t.Errorf("%s: %q, want %q", hashtag, got, want)
		}
	}
}

func TestSplittingLosesNoLetter(t *testing.T) {
	lex, random := open(t, builderOf(common).Bytes()), rand.New(rand.NewPCG(2, 2))
	pieces := []string{"for", "The", "X", "9", "ß", "É", "e\u0301", "ǅ", "ŋ", "ﬁ", "Ｗ", "ж", "दि", "\xff", strings.Repeat("q", 60)}
	for range 3000 {
		hashtag := ""
		for range 1 + random.IntN(6) {
			hashtag += pieces[random.IntN(len(pieces))]
		}
		if keys := lex.SplitHashtag(hashtag); strings.Join(keys, "") != token.Fold(hashtag) {
			t.Fatalf("%q split into %q", hashtag, keys)
		}
	}
}

func TestATrainedSplitterIsStored(t *testing.T) {
	b := builderOf(common)
	examples := []lexicon.SplitExample{
		{Hashtag: "nowhere", Splits: [][]string{{"now", "here"}}},
		{Hashtag: "goodgoal", Splits: [][]string{{"good", "goal"}}},
		{Hashtag: "mislabelled", Splits: [][]string{{"other", "letters"}}},
	}
	untrained := open(t, b.Bytes())
	b.Splitter = untrained.TrainSplitter(examples, maps.Keys(common))
	file := b.Bytes()
	if got := strings.Join(open(t, file).SplitHashtag("nowhere"), " "); got != "now here" {
		t.Errorf("after training: %q", got)
	}
	if b.Splitter = untrained.TrainSplitter(examples, maps.Keys(common)); !bytes.Equal(b.Bytes(), file) {
		t.Error("training again gave another file")
	}
}
