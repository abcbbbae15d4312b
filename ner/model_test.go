package ner_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hybridseg/ner"
	"hybridseg/segment/lexicon"
)

func openFormat1[T any](t *testing.T, name string, open func([]byte) (*T, error)) (opened *T, file []byte) {
	t.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", "format1", name))
	if err == nil {
		opened, err = open(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return opened, file
}

func TestModelFilesOfFormat1OpenWhole(t *testing.T) {
	const english, spanish = "the Marlix sails to Verrin", "el barco Marlix llega hoy al puerto de Verrin"
	own, _ := openFormat1(t, "lexicon.bin", lexicon.Open)
	for name, c := range map[string]struct {
		text, label string
		lexicon     *lexicon.Lexicon
	}{
		"crf.bin": {text: english}, "mira.bin": {text: english}, "tree.bin": {text: english}, "bayes.bin": {text: english},
		"spanish.bin": {spanish, "es", own},
	} {
		model, file := openFormat1(t, name, ner.OpenModel)
		if again, err := model.Bytes(); err != nil || !bytes.Equal(again, file) {
			t.Errorf("%s is not written back as it was read: %v", name, err)
		}
		p := pipeline(t, ner.Config{Model: model, Lexicon: c.lexicon})
		var got []string
		for _, m := range p.Recognize([]*ner.Analysis{p.Analyze(c.text, c.label)}).Mentions(0) {
			got = append(got, c.text[m.Start:m.End]+"/"+m.Type)
		}
		if want := []string{"Marlix/ship", "Verrin/port"}; !slices.Equal(got, want) {
			t.Errorf("%s finds %q, want %q", name, got, want)
		}
	}
}
