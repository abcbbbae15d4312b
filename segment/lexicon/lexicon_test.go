package lexicon_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hybridseg/segment/hashtag"
	"hybridseg/segment/lexicon"
)

func open(t *testing.T, file []byte) *lexicon.Lexicon {
	lex, err := lexicon.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return lex
}

// builderOf returns a builder in which each word or phrase has the given probability.
func builderOf(probabilities map[string]float64) *lexicon.Builder {
	b := lexicon.NewBuilder()
	for phrase, p := range probabilities {
		b.Entry(strings.Fields(phrase)).Frequency = lexicon.FrequencyOf(p)
	}
	return b
}

var sample = map[string]float64{"new": 1e-3, "york": 1e-4, "new york": 1e-4, "new york city": 1e-5, "city": 1e-3}

// reseal gives an altered file a right checksum.
func reseal(file []byte) []byte {
	binary.LittleEndian.PutUint32(file[12:], crc32.Checksum(file[16:], crc32.MakeTable(crc32.Castagnoli)))
	return file
}

func TestEveryFieldSurvivesTheFile(t *testing.T) {
	entry := lexicon.Entry{Frequency: 127, Keyphraseness: 15, Capitalised: 9, Lists: lexicon.Person | lexicon.LastName}
	word := lexicon.Word{
		Entry: entry, PostFrequency: 70, PostCapitalised: 3, AllCapitals: 12, English: -24, PartOf: 5,
		Clusters: [2]lexicon.Cluster{0xffff, 0b101},
	}
	b := lexicon.NewBuilder()
	*b.Word("दिल्ली") = word
	*b.Entry([]string{"bank", "of", "orlovale"}) = entry
	lex := open(t, b.Bytes())

	if got := lex.Word(lexicon.HashWord("दिल्ली")); got != word {
		t.Errorf("word %+v, want %+v", got, word)
	}
	for phrase, want := range map[string]lexicon.Entry{
		"bank of orlovale": entry, "bank of": {Continues: true}, "bank": {Continues: true}, "of orlovale": {}, "of bank": {},
	} {
		if got := lex.Find(strings.Fields(phrase)); got != want {
			t.Errorf("%s: %+v, want %+v", phrase, got, want)
		}
	}
}

func TestALargeLexiconSeldomMistakesAKey(t *testing.T) {
	const words = 50_000
	b := lexicon.NewBuilder()
	for i := range words {
		b.Word(fmt.Sprint("in", i)).Lists = lexicon.Lists(1 + i)
	}
	lex, wrong, imagined := open(t, b.Bytes()), 0, 0
	for i := range words {
		if lex.Find([]string{fmt.Sprint("in", i)}).Lists != lexicon.Lists(1+i) {
			wrong++
		}
		if lex.Find([]string{fmt.Sprint("out", i)}).Lists != 0 {
			imagined++
		}
	}
	if wrong > words/5000 || imagined > words/5000 {
		t.Errorf("%d words have another's record, and %d absent ones have any", wrong, imagined)
	}
}

// Files outlive releases, so these bytes must keep their meaning.
func TestAVersion1FileOpens(t *testing.T) {
	var file []byte
	if _, err := fmt.Sscanf("485345472d4c45580100000037841775010000000000000001000000308b8000000000000000"+
		"00000000010000000000000001000000616b4a00000000000000", "%x", &file); err != nil {
		t.Fatal(err)
	}
	if got := open(t, file).Find([]string{"new", "york"}); got != (lexicon.Entry{Frequency: 74}) {
		t.Errorf("new york: %+v", got)
	}
	if built := builderOf(map[string]float64{"new york": 1e-4}).Bytes(); !bytes.Equal(built, file) {
		t.Errorf("the same lexicon is now written as %x", built)
	}
}

func TestRounding(t *testing.T) {
	for p := 1.0; p > 1e-9; p /= 1.7 {
		if got := lexicon.FrequencyOf(p).Probability(); math.Abs(got/p-1) > 0.1 {
			t.Errorf("frequency %g became %g", p, got)
		}
		if got := lexicon.ShareOf(p).Or(-1); math.Abs(got-p) > 0.036 {
			t.Errorf("share %g became %g", p, got)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	file := builderOf(sample).Bytes()
	flipped, newer := slices.Clone(file), slices.Clone(file)
	flipped[len(file)/2]++
	newer[8]++
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":    {nil, "not a hybridseg lexicon"},
		"a dump":   {[]byte("<mediawiki version='0.11'>"), "not a hybridseg lexicon"},
		"cut":      {file[:len(file)-1], "damaged"},
		"flipped":  {flipped, "damaged"},
		"trailing": {reseal(append(slices.Clone(file), 1)), "damaged"},
		"newer":    {newer, "upgrade hybridseg"},
	} {
		if _, err := lexicon.Open(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", name, err, c.want)
		}
	}
}

func TestCraftedFilesDoNotPanic(t *testing.T) {
	file, random := builderOf(sample).Bytes(), rand.New(rand.NewPCG(1, 1))
	opened, refused := 0, 0
	for range 2000 {
		crafted := slices.Clone(file)
		for range 1 + random.IntN(3) {
			crafted[16+random.IntN(len(file)-16)] = []byte{0, 1, 2, 0x7f, 0xff}[random.IntN(5)]
		}
		if random.IntN(8) == 0 {
			crafted = crafted[:16+random.IntN(len(file)-16)]
		}
		lex, err := lexicon.Open(reseal(crafted))
		if err != nil {
			refused++
			continue
		}
		opened++
		for phrase := range sample {
			lex.Find(strings.Fields(phrase))
		}
		lex.Unstretch("newww")
		if keys := hashtag.NewSplitter(lex).Split("#NewYorkCity"); strings.Join(keys, "") != "newyorkcity" {
			t.Fatalf("split into %q", keys)
		}
	}
	if opened == 0 || refused == 0 {
		t.Errorf("%d files opened and %d were refused: want some of each", opened, refused)
	}
}

func TestLayers(t *testing.T) {
	lex := open(t, builderOf(sample).Bytes())
	for layers := 2; ; layers++ {
		var file bytes.Buffer
		err := lexicon.Layer{
			Words:   maps.All(map[lexicon.Hash]lexicon.Word{lexicon.HashWord("york"): {PartOf: uint8(layers)}}),
			Phrases: maps.All(map[lexicon.Hash]lexicon.Entry{}),
			Under:   lex,
		}.Write(&file)
		if (err != nil) != (layers > 8) {
			t.Fatalf("%d layers: %v", layers, err)
		} else if err != nil {
			return
		}
		lex = open(t, file.Bytes())
		if got := lex.Word(lexicon.HashWord("york")); got != (lexicon.Word{PartOf: uint8(layers)}) {
			t.Errorf("the top layer's word is %+v", got)
		}
		if lex.Find([]string{"city"}).Frequency == 0 || lex.Find([]string{"new", "york"}).Frequency == 0 {
			t.Error("the lowest layer is hidden")
		}
	}
}
