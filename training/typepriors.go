package training

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/hex"
	"fmt"
	"slices"

	"hybridseg/segment/lexicon"
)

// typePriorRows holds words, each with its level for each of types as a hexadecimal digit.
// teacher/type_priors.py writes it.
//
//go:embed teacher/type_priors.tsv.gz
var typePriorRows []byte

// knownNameRows holds names, each with its type in the knowledge base. teacher/known.py writes it.
//
//go:embed teacher/known.tsv.gz
var knownNameRows []byte

func readKnownNames(visit func(name, kind string)) error {
	return readRows(bytes.NewReader(knownNameRows), 2, func(row []string) { visit(row[0], row[1]) })
}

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
	names := map[lexicon.Hash]lexicon.KnownType{}
	unread := readKnownNames(func(name, kind string) {
		names[lexicon.HashWords(keysOf(name))] = lexicon.KnownType(1 + slices.Index(types, kind))
	})
	return lexicon.NewTypePriors(words).WithNames(names), cmp.Or(err, unfit, unread)
}
