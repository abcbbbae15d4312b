package training

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// folds is how many further taggers are trained, each without a part of the posts. The judge must
// see the tagger's guesses on posts that it has not learned.
const folds = 4

func foldOf(text string) int { return int(wording(text) % folds) }

// lowerEvery is how often a post is also learned in lower case, as people often write.
const lowerEvery = 3

// TrainModel fits the shipped model to the data folder's corpora.
func TrainModel(ctx context.Context, data string, lex *lexicon.Lexicon, report func(step string)) (*ner.Model, error) {
	report("corpora")
	shelf, err := openShelf(data)
	if err != nil {
		return nil, err
	}
	reader := feature.NewReader(lex, nil)
	sources := slices.Clone(entitySources)
	dataset := tagger.NewDataset(tagger.SpanLabels(types))
	var foldOfExample []int
	for origin := range sources {
		s := &sources[origin]
		if s.posts, err = shelf.read("ner", s.files...); err != nil {
			return nil, err
		}
		for i, p := range s.posts {
			dataset.Add(spanTokens(reader, p, origin, s.unlabelled))
			foldOfExample = append(foldOfExample, foldOf(p.Text))
			if i%lowerEvery == 0 {
				dataset.Add(spanTokens(reader, lowered(p), origin, s.unlabelled))
				foldOfExample = append(foldOfExample, foldOf(p.Text))
			}
		}
	}
	tagged, err := shelf.read("pos/ark", "train", "dev")
	if err != nil {
		return nil, err
	}

	model := &ner.Model{}
	var taggers [folds + 1]*tagger.Model // the last has no fold left out
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range taggers {
		report(fmt.Sprintf("entity tagger %d of %d", fold+1, len(taggers)))
		group.Go(func() (err error) {
			taggers[fold], err = tagger.TrainCRF(ctx, dataset.Select(func(i int) bool { return foldOfExample[i] != fold }), crfOptions)
			return err
		})
	}
	group.Go(func() (err error) {
		model.POS, err = trainPOS(ctx, reader, tagged)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	report("judge")
	model.Entities = taggers[folds]
	model.Judge, err = trainJudge(lex, taggers[:folds], sources)
	return model, err
}
