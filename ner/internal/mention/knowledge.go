package mention

import (
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/judge"
	"hybridseg/ner/lang"
	"hybridseg/ner/link"
	"hybridseg/segment/lexicon"
)

// Knowledge is all that is known beside the window itself. It never changes.
type Knowledge struct {
	Lexicon *lexicon.Lexicon
	Judge   *judge.Net
	Priors  *lexicon.TypePriors
	Types   entitytype.Set
	Listed  []analysis.ListedName

	Base        *link.Base
	LinkWeights []float32 // for each of coref.Features

	vocabulary                          *lang.Vocabulary
	articles, placePrepositions, titles []lexicon.Hash
	functionWords                       map[string]func() *functionWords
	isThing                             []bool // for each type
}

// NewKnowledge takes shippedTypes if the tagger is one of ours, whose habits with types are known.
func NewKnowledge(k Knowledge, languages []*lang.Language, shippedTypes bool) *Knowledge {
	vocabulary := lang.Join(languages)
	k.vocabulary = vocabulary
	k.articles, k.placePrepositions = hashEach(vocabulary.IndefiniteArticles), hashEach(vocabulary.PlacePrepositions)
	k.titles = hashEach(vocabulary.Titles)
	k.functionWords = functionWordsByCode(languages)
	for _, kind := range k.Types.Kinds {
		k.isThing = append(k.isThing, shippedTypes && (kind == entitytype.Product || kind == entitytype.Work || kind == entitytype.Other))
	}
	return &k
}

func hashEach(words []string) (hashes []lexicon.Hash) {
	for _, word := range words {
		hashes = append(hashes, lexicon.HashWord(word))
	}
	return hashes
}

// Vocabulary holds the words of all languages together, as a window does.
func (k *Knowledge) Vocabulary() *lang.Vocabulary { return k.vocabulary }

// IsLegalForm reports whether a word only says what kind of body an organisation is: one of the
// vocabulary's, or two capitals that the gazetteers mostly have in the names of firms and clubs.
func (k *Knowledge) IsLegalForm(key string) bool {
	if listed := slices.Contains(k.vocabulary.LegalForms, key); listed || len(key) != 2 {
		return listed
	}
	word := k.Lexicon.Word(lexicon.HashWord(key))
	inBodies := word.PartOf > 0 && 1<<(word.PartOf-1)&(lexicon.Team|lexicon.Company) != 0
	return inBodies && word.AllCapitals.Or(0) > 0.8 && word.PostFrequency.Probability() < 1e-4
}
