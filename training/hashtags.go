package training

import (
	"strings"

	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// addSplitter learns to split hashtags with all that the lexicon holds, so it comes last.
func (c *compiler) addSplitter() {
	var examples []hashtag.Example
	for _, name := range []string{"stan-large-train", "stan-large-dev", "boun-dev"} {
		rows, err := readHashtags(c.path, name)
		if c.err = err; err != nil {
			return
		}
		for _, row := range rows {
			example := hashtag.Example{Hashtag: row.hashtag}
			for _, split := range row.splits {
				example.Splits = append(example.Splits, bareWords(split))
			}
			if !strings.Contains(row.hashtag, "_") {
				examples = append(examples, example)
			}
		}
	}
	var lex *lexicon.Lexicon
	if lex, c.err = lexicon.Open(c.Bytes()); c.err != nil {
		return
	}
	c.HashtagModel = hashtag.Train(lex, examples, func(yield func(string) bool) {
		for key := range c.Words() {
			if !yield(key) {
				return
			}
		}
	})
}

// A splitHashtag is a hashtag with the splits that its annotators accept.
type splitHashtag struct {
	hashtag string
	splits  []string
}

func readHashtags(data, name string) ([]splitHashtag, error) {
	var rows []splitHashtag
	f := folder{path: data}
	f.rows("hashtags/"+name+".tsv", 2, func(row []string) {
		rows = append(rows, splitHashtag{strings.TrimSpace(row[0]), strings.Split(strings.TrimSpace(row[1]), "|")})
	})
	return rows, f.err
}

var addedMarks = strings.NewReplacer("'", "", ".", "", "-", " ", "_", " ")

// bareWords returns a split's keys, without underscores and the marks that annotators added.
func bareWords(split string) []string { return strings.Fields(addedMarks.Replace(token.Fold(split))) }
