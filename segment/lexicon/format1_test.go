package lexicon_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"hybridseg/internal/decompress"
	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
)

func openFormat1(t *testing.T) *lexicon.Lexicon {
	file, err := decompress.ReadFile("testdata/format1/lexicon.gz")
	if err != nil {
		t.Fatal(err)
	}
	return open(t, file)
}

func TestEveryRecordOfAFormat1FileKeepsItsMeaning(t *testing.T) {
	lex := openFormat1(t)
	records, err := os.ReadFile("testdata/format1/records.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(records)) {
		phrase, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		e := lex.Find(strings.Fields(phrase))
		got := fmt.Sprintf("%d %d %d %d %t", e.Frequency, e.Keyphraseness, e.Capitalised, e.Lists, e.Continues)
		if !strings.Contains(phrase, " ") {
			w := lex.Word(lexicon.HashWord(phrase))
			got += fmt.Sprintf(" %d %d %d %d %d %d", w.PostFrequency, w.PostCapitalised, w.AllCapitals, w.English, w.PartOf, w.Clusters)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", phrase, got, want)
		}
	}
}

func TestTheSplitterOfAFormat1FileKeepsWhatItLearned(t *testing.T) {
	splitter := hashtag.NewSplitter(openFormat1(t))
	for tag, want := range map[string]string{
		"nowhere": "now here", "portverrin": "port verrin", "BrindleRiver": "brindle river", "saltmillferry": "salt mill ferry", "zorkatown": "zorka town",
	} {
		if got := strings.Join(splitter.Split(tag), " "); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
}
