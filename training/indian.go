package training

import (
	"context"
	"path/filepath"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// IndianCorpora are the files under indic that each language's tagger learns from. HiNER's one
// split is among them, since the others label few of the people and parties in the news.
var IndianCorpora = map[ner.Language][]string{
	ner.Hindi:      {"ilner-hi/train", "wikiann-hi/train", "hiner-hi/dev"},
	ner.Tamil:      {"multiner-ta/train", "wikiann-ta/train"},
	ner.Malayalam:  {"wikiann-ml/train"},
	ner.RomanHindi: {"hien-iiith/train", "hien-precog/train"},
}

// indianOptions were chosen on the dev splits of the corpora that also have a test split.
var indianOptions = tagger.Options{Epochs: 8, Seed: 1, Rate: 0.07, Dropout: 0.12, Decay: 0.002}

// indianScheme leaves out the other labels of these corpora, which are mostly numbers and dates.
var indianScheme = tagScheme{types: ner.IndianTypes, meanings: func(label string) []string {
	switch kind := ner.KindOf(label); kind {
	case ner.Person, ner.Location, ner.Organization:
		return []string{kind}
	}
	return nil
}}

// TrainIndian returns the file of the taggers for Indian languages.
func TrainIndian(ctx context.Context, data string, lex *lexicon.Lexicon, report func(step string)) ([]byte, error) {
	reader := feature.NewReader(lex, nil, nil)
	var taggers []*tagger.Model
	for _, language := range ner.IndianLanguages {
		report("tagger for " + language.String())
		model, err := trainLanguage(ctx, data, reader, language)
		if err != nil {
			return nil, err
		}
		taggers = append(taggers, model)
	}
	return ner.IndianFile(taggers)
}

func trainLanguage(ctx context.Context, data string, reader *feature.Reader, language ner.Language) (*tagger.Model, error) {
	dataset, seen := tagger.NewDataset(tagger.SpanLabels(ner.IndianTypes)), map[string]bool{}
	for origin, name := range IndianCorpora[language] {
		posts, err := corpus.ReadFile(filepath.Join(data, "indic", name+".conll"))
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
