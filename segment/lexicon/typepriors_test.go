package lexicon_test

import (
	"testing"

	"hybridseg/segment/lexicon"
)

func TestTypePriorsAreReadAsTheyWereWritten(t *testing.T) {
	file, _ := lexicon.NewTypePriors(map[string]lexicon.TypePrior{"oslo": {0x1f, 0x20, 0x03}, "and": {}}).AppendBinary(nil)
	priors, ok := lexicon.DecodeTypePriors(file)
	if !ok {
		t.Fatal("refused")
	}
	oslo, _ := priors.Of(lexicon.HashWord("oslo"))
	for kind, want := range [lexicon.PriorTypes]int{1, 15, 2, 0, 0, 3} {
		if got := oslo.Level(kind); got != want {
			t.Errorf("type %d has level %d, want %d", kind, got, want)
		}
	}
	for word, want := range map[string]bool{"oslo": true, "and": true, "bergen": false} {
		if _, known := priors.Of(lexicon.HashWord(word)); known != want {
			t.Errorf("%q is known: %t", word, known)
		}
	}
	for size := range len(file) + 2 {
		if _, ok := lexicon.DecodeTypePriors(append(file, 0)[:size]); ok != (size == len(file)) {
			t.Errorf("%d bytes of %d are accepted: %t", size, len(file), ok)
		}
	}
}

func TestKnownNamesAreKeptApartFromWords(t *testing.T) {
	oslo, newYork := lexicon.HashWord("oslo"), lexicon.HashWords([]string{"new", "york"})
	words := lexicon.NewTypePriors(map[string]lexicon.TypePrior{"oslo": {0x1f}})
	file, _ := words.WithNames(map[lexicon.Hash]lexicon.KnownType{newYork: 2}).AppendBinary(nil)
	both, ok := lexicon.DecodeTypePriors(file)
	if !ok {
		t.Fatal("refused")
	}
	if _, known := both.Of(oslo); !known || both.TypeOfName(oslo) != 0 || both.TypeOfName(newYork) != 2 || words.TypeOfName(newYork) != 0 {
		t.Errorf("Oslo has a prior: %t, and type %d; New York has type %d", known, both.TypeOfName(oslo), both.TypeOfName(newYork))
	}
	if _, ok := lexicon.DecodeTypePriors(file[:len(file)-1]); ok {
		t.Error("a file that is cut short is accepted")
	}
}
