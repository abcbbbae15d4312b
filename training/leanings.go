package training

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/hex"
	"fmt"

	"hybridseg/segment/lexicon"
)

// leaningRows holds words, each with its level for each of types as a hexadecimal digit.
// teacher/leanings.py writes it.
//
//go:embed teacher/leanings.tsv.gz
var leaningRows []byte

func readLeanings() (*lexicon.Leanings, error) {
	words := map[string]lexicon.Leaning{}
	var unfit error
	err := readRows(bytes.NewReader(leaningRows), 2, func(row []string) {
		levels, err := hex.DecodeString(row[1])
		if err != nil || len(levels) != len(lexicon.Leaning{}) {
			unfit = fmt.Errorf("the leaning of %q is not %d hexadecimal digits", row[0], lexicon.LeaningTypes)
			return
		}
		words[row[0]] = lexicon.Leaning(levels)
	})
	return lexicon.NewLeanings(words), cmp.Or(err, unfit)
}
