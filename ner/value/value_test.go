package value_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/value"
)

func newReader(t testing.TB) *feature.Reader {
	t.Helper()
	lex, err := ner.ShippedLexicon()
	if err != nil {
		t.Fatal(err)
	}
	return feature.NewReader(lex, nil, nil)
}

// examples holds, for each type, texts with its values in square brackets.
var examples = map[string][]string{
	value.Date: {
		"out [march 27] in shops", "[Friday, March 27th, 2015]", "on [27 March 2015] we met", "the [3rd of May]",
		"due [2015-03-27]", "due [27.3.15]", "closed on [3/4]", "[Sept. 5-7]", "[Jan 3 - Feb 9]", "see you [next week]",
		"back in [2012]", "love the ['90s]", "the [1960s] sound", "[TOMORROW]!", "sometime in [May]", "on [sat] then",
		"[yesterday]'s match", "it lands on the [21st]", "ready for [summer 2020]", "by [Dec25]", "[day before yesterday]",
	},
	value.Time: {
		"at [7pm]", "at [10:30pm EST]!", "from [5-7 p.m.] daily", "kick-off [19:45]", "meet at [8]", "[last night] was fun",
		"[Friday night] plans", "out [2nite]", "by [six o'clock]", "[9am to 5pm]",
	},
	value.Period: {
		"for [3 days]", "[two weeks ago]", "in [an hour]", "in [half an hour]", "wait [a few minutes]", "a [5-year-old] boy",
		"after [48hrs]", "[2.5 more years]", "died aged [90]", "posted [5m ago]",
	},
	value.Money: {
		"for [$250]", "a [£1.5m] fee", "[€ 20] each", "[20 bucks]", "only [Rs. 500]", "[US$3 billion] deal", "[$5-$10]", "[15€]",
		"[five million dollars]", "it was [$1,299.99].",
	},
	value.Percent:  {"[50%] off", "up [ten per cent]", "[2.5 percent]"},
	value.Distance: {"ran [5 miles]", "[10.5km] away", "a [6-foot] wave", "the [100m] final"},
	value.Quantity: {
		"lost [3 kg]", "winds of [120 km/h]", "the [16GB] one", "it is [-5°C] out", "[30 degrees]", "a [magnitude 6.1] quake",
		"[M5.4] quake", "[900 sq ft]",
	},
	value.Count: {"[3] dead, [12] hurt", "my [two] dogs", "[1.5 million] people", "fire kills [40]", "[2] tickets left", "[10k] followers"},
	value.Phone: {"ring [1-800-555-0199] now", "[(202) 555-0143]", "[+44 20 7946 0958]", "call [911]", "text HELP to [55501]"},
	"": {
		"you may be right", "we march on", "Theresa May spoke", "I sat in the sun", "going 2 the shop 4 you", "won 2-1 again",
		"my iPhone 6 broke", "an F-16 flew", "season 3 starts", "read John 3:16", "we are #1", "her 21st birthday", "open 24/7",
		"twice a day", "no one came", "at 221 Baker Street", "#2015 @may12 http://example.com/2015", "3M shares fell", "what a year",
	},
}

func TestFind(t *testing.T) {
	reader := newReader(t)
	var post feature.Post
	for kind, texts := range examples {
		for _, want := range texts {
			text := strings.NewReplacer("[", "", "]", "").Replace(want)
			reader.Read(&post, text)
			got, done := "", 0
			for _, v := range value.Find(&post) {
				got, done = got+text[done:v.Start]+"["+text[v.Start:v.End]+"]", v.End
				if v.Type != kind {
					t.Errorf("%q in %q is a %s, want %q", text[v.Start:v.End], text, v.Type, kind)
				}
			}
			if got += text[done:]; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestValuesAreOrderedPiecesOfAnyText(t *testing.T) {
	pieces := strings.Fields("0 1 2 12 30 2015 555 0199 . , : / - – + ( ) $ € % ° ' ’ # m M k s a an the of to may March sat pm km day " +
		"last night one million ago call toll é २ 😀 \xff")
	pieces = append(pieces, " ", " ", " ", " ", " ", " ", " ", " ", "\n")
	reader, random := newReader(t), rand.New(rand.NewPCG(1, 2))
	var post feature.Post
	for range 100_000 {
		text := ""
		for range 1 + random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		reader.Read(&post, text)
		done := 0
		for _, v := range value.Find(&post) {
			if v.Start < done || v.End <= v.Start || v.End > len(text) {
				t.Fatalf("%q has %+v after offset %d", text, v, done)
			}
			if found := text[v.Start:v.End]; !utf8.ValidString(found) || strings.TrimSpace(found) != found {
				t.Fatalf("%q has the value %q", text, found)
			}
			done = v.End
		}
	}
}
