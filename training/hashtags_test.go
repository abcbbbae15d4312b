package training

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/hashtag"
)

// BenchmarkHashtags reports the shipped lexicon's share of exactly right splits. For "strict", only
// case and spacing are ignored; for "bare", also underscores and the marks that annotators added.
func BenchmarkHashtags(b *testing.B) {
	data := os.Getenv("HYBRIDSEG_DATA")
	if data == "" {
		b.Skip("set HYBRIDSEG_DATA to the data folder")
	}
	lex, err := ner.ShippedLexicon()
	if err != nil {
		b.Fatal(err)
	}
	splitter := hashtag.NewSplitter(lex)
	for _, name := range []string{"stan-large-test", "boun-test", "hashset-manual"} {
		b.Run(name, func(b *testing.B) {
			rows, err := readHashtags(data, name)
			if err != nil {
				b.Fatal(err)
			}
			for i := 0; b.Loop(); i++ {
				splitter.Split(rows[i%len(rows)].hashtag)
			}
			share := func(words func(split string) []string) float64 {
				right := 0
				for _, row := range rows {
					keys := splitter.Split(row.hashtag)
					if slices.ContainsFunc(row.splits, func(split string) bool { return slices.Equal(words(split), keys) }) {
						right++
					}
				}
				return 100 * float64(right) / float64(len(rows))
			}
			b.ReportMetric(share(func(split string) []string { return strings.Fields(strings.ToLower(split)) }), "%strict")
			b.ReportMetric(share(bareWords), "%bare")
		})
	}
}
