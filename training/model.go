package training

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"hybridseg/ner"
	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// trainModel fits the shipped model to the data folder's corpora.
func trainModel(ctx context.Context, data string, lex *lexicon.Lexicon, report func(step string)) (*ner.Model, error) {
	report("corpora")
	shelf, err := openShelf(data)
	if err != nil {
		return nil, err
	}
	priors, err := readTypePriors()
	if err != nil {
		return nil, err
	}
	sources, err := shelf.sources()
	if err != nil {
		return nil, err
	}
	names, err := newRenamer(data)
	if err != nil {
		return nil, err
	}
	lessons := newLessons(feature.NewReader(lex, priors, nil), sources, names)
	tagged, err := shelf.read("pos/ark", "train", "dev")
	if err != nil {
		return nil, err
	}

	model := &ner.Model{TypePriors: priors}
	var taggers [folds + 1]*tagger.Model // the last has no fold left out
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range taggers {
		report(fmt.Sprintf("entity tagger %d of %d", fold+1, len(taggers)))
		group.Go(func() (err error) {
			taggers[fold], err = lessons.train(ctx, fold)
			return err
		})
	}
	group.Go(func() (err error) {
		model.POS, err = trainPOS(ctx, feature.NewReader(lex, nil, nil), tagged)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	report("judge")
	model.Entities = taggers[folds]
	model.Judge, err = trainJudge(lex, priors, taggers[:folds], sources, names)
	return model, err
}
