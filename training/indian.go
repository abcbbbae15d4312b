package training

import (
	"context"
	"path/filepath"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// indianOptions were chosen on the dev splits of the corpora that also have a test split.
var indianOptions = tagger.Options{Epochs: 8, Seed: 1, Rate: 0.07, Dropout: 0.12, Decay: 0.002}

// indianScheme leaves out the other labels of these corpora, which are mostly numbers and dates.
var indianScheme = tagScheme{types: lang.Types, meanings: func(label string) []string {
	switch kind := ner.KindOf(label); kind {
	case ner.Person, ner.Location, ner.Organization:
		return []string{kind}
	}
	return nil
}}

// trainIndian returns the file of the taggers for Indian languages.
func trainIndian(ctx context.Context, data string, lex *lexicon.Lexicon, report func(step string)) ([]byte, error) {
	reader := feature.NewReader(lex, nil, nil)
	var taggers []*tagger.Model
	for _, language := range languages.Others {
		report("tagger for " + language.Tag)
		model, err := trainLanguage(ctx, data, reader, language)
		if err != nil {
			return nil, err
		}
		taggers = append(taggers, model)
	}
	return lang.TaggersFile(languages.Others, taggers)
}

func trainLanguage(ctx context.Context, data string, reader *feature.Reader, language *lang.Language) (*tagger.Model, error) {
	dataset, seen := tagger.NewDataset(tagger.SpanLabels(lang.Types)), map[string]bool{}
	for origin, name := range language.Corpora {
		posts, err := corpus.ReadFile(filepath.Join(data, name+".conll"))
		if err != nil {
			return nil, err
		}
		for _, p := range posts {
			if !seen[p.Text] {
				seen[p.Text] = true
				dataset.Add(indianScheme.tokens(reader, p, origin))
			}
		}
	}
	return tagger.TrainCRF(ctx, dataset, indianOptions)
}
