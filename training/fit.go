package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"unicode"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// Learners lists the ways that Fit can learn.
var Learners = []string{"crf", "mira", "tree", "bayes"}

var learners = map[string]func(context.Context, *tagger.Dataset, tagger.Options) (*tagger.Model, error){
	"crf": tagger.TrainCRF, "mira": tagger.TrainMIRA, "tree": tagger.TrainTree, "bayes": tagger.TrainBayes,
}

// A Recipe says how Fit learns. The same recipe and posts give the same model.
type Recipe struct {
	Learner  string // one of Learners
	Seed     uint64
	Epochs   int              // of crf and mira; by default more for fewer posts
	Lexicon  *lexicon.Lexicon // the shipped one by default
	Progress func(done, total int)
}

// Fit trains an entity tagger on a user's posts, with their own type names.
func Fit(ctx context.Context, posts []corpus.Post, recipe Recipe) (*ner.Model, error) {
	learn := learners[recipe.Learner]
	if learn == nil {
		return nil, fmt.Errorf("unknown learner %q: choose one of %v", recipe.Learner, Learners)
	}
	scheme := tagScheme{types: corpus.Types(posts), meanings: func(label string) []string { return []string{label} }}
	if err := checkTypes(scheme.types); err != nil {
		return nil, err
	}
	shipped, err := ner.ShippedLexicon()
	if err != nil {
		return nil, err
	}
	lex := cmp.Or(recipe.Lexicon, shipped)
	reader := feature.NewReader(lex, nil, nil)
	data := tagger.NewDataset(tagger.SpanLabels(scheme.types))
	// Files are often sorted by topic, and the learners set their last posts aside.
	for n, i := range rand.New(rand.NewPCG(recipe.Seed, 0)).Perm(len(posts)) {
		data.Add(scheme.tokens(reader, posts[i], onlySource))
		if lower := recased(posts[i], unicode.ToLower); n%lowerEvery == 0 && lower.Text != posts[i].Text {
			data.Add(scheme.tokens(reader, lower, onlySource))
		}
	}
	options := fitOptions
	options.Seed, options.Progress = recipe.Seed, recipe.Progress
	options.Epochs = cmp.Or(recipe.Epochs, min(max(stepsWanted/len(posts), fitOptions.Epochs), mostEpochs))
	entities, err := learn(ctx, data, options)
	if err != nil {
		return nil, err
	}
	return &ner.Model{
		Entities: entities, AnyLanguage: !isEnglish(reader, posts),
		NeedsLexicon: lex.Checksum() != shipped.Checksum(), LexiconChecksum: lex.Checksum(),
	}, nil
}

var fitOptions = tagger.Options{Epochs: 8, Rate: 0.05, Dropout: 0.12, Decay: 0.002}

// A small corpus is passed over more often, or its weights would hardly leave zero.
const (
	stepsWanted = 20000
	mostEpochs  = 60
)

func checkTypes(types []string) error {
	const mostTypes, longestName = tagger.MaxLabels / 2, 200
	switch {
	case len(types) == 0:
		return errors.New("the posts have no typed entities to learn from")
	case len(types) > mostTypes:
		return fmt.Errorf("the posts have %d entity types, and the most is %d", len(types), mostTypes)
	case slices.ContainsFunc(types, func(name string) bool { return len(name) > longestName }):
		return fmt.Errorf("an entity type's name is over %d bytes", longestName)
	}
	return nil
}

// isEnglish allows for the few posts of any English corpus that look foreign.
func isEnglish(reader *feature.Reader, posts []corpus.Post) bool {
	const oneIn = 10
	others := 0
	for _, p := range posts {
		if _, language := languages.Of(lang.NewPost(p.Text, p.Lang, reader)); language != english.Language {
			others++
		}
	}
	return others*oneIn < len(posts)
}

// HoldOut sets about a share of the posts aside. Posts that are worded alike stay together.
func HoldOut(posts []corpus.Post, share float64, seed uint64) (learn, aside []corpus.Post) {
	for _, p := range posts {
		if rand.New(rand.NewPCG(seed, uint64(wording(p.Text)))).Float64() < share {
			aside = append(aside, p)
		} else {
			learn = append(learn, p)
		}
	}
	return learn, aside
}
