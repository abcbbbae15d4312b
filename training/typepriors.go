package training

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/hex"
	"fmt"

	"hybridseg/segment/lexicon"
)

// typePriorRows holds words, each with its level for each of types as a hexadecimal digit.
// teacher/type_priors.py writes it.
//
//go:embed teacher/type_priors.tsv.gz
var typePriorRows []byte

func readTypePriors() (*lexicon.TypePriors, error) {
	words := map[string]lexicon.TypePrior{}
	var unfit error
	err := readRows(bytes.NewReader(typePriorRows), 2, func(row []string) {
		levels, err := hex.DecodeString(row[1])
		if err != nil || len(levels) != len(lexicon.TypePrior{}) {
			unfit = fmt.Errorf("the type prior of %q is not %d hexadecimal digits", row[0], lexicon.PriorTypes)
			return
		}
		words[row[0]] = lexicon.TypePrior(levels)
	})
	return lexicon.NewTypePriors(words), cmp.Or(err, unfit)
}
