package ner_test

import (
	"bytes"
	"errors"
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

func TestAModelIsRefusedWithAnotherLexiconThanItsOwn(t *testing.T) {
	own, _ := openFormat1(t, "lexicon.bin", lexicon.Open)
	unrecorded, _ := openFormat1(t, "spanish.bin", ner.OpenModel)
	file, _ := (&ner.Model{Entities: unrecorded.Entities, LexiconChecksum: own.Checksum()}).Bytes()
	recorded, err := ner.OpenModel(file)
	if err != nil {
		t.Fatal(err)
	}
	pipeline(t, ner.Config{Model: recorded, Lexicon: own})
	pipeline(t, ner.Config{Lexicon: own}) // the shipped model goes with any
	for name, model := range map[string]*ner.Model{"with a checksum": recorded, "of format 1": unrecorded} {
		if _, err := ner.New(ner.Config{Model: model}); !errors.Is(err, ner.ErrOtherLexicon) {
			t.Errorf("a model %s and the shipped lexicon: got %v", name, err)
		}
	}
}
