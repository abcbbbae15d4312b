package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"hybridseg/internal/atomicfile"
	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
)

// The files of a language's folder. It may lack any but the model, which training writes.
const (
	modelName      = "model.bin"
	wordsName      = "words.tsv.gz"
	labelsName     = "labels.tsv.gz"
	boundariesName = "boundaries.tsv.gz"
)

// identifierFolder is the folder of package languages, which is rebuilt as a language's is.
const identifierFolder = "languages"

// RebuildLanguages writes the model in each of some folders under root, which is laid out as ner/lang is.
// The models lean on the shipped lexicon and type priors.
func RebuildLanguages(ctx context.Context, data, root string, folders []string, report func(step string)) error {
	for _, name := range folders {
		report(name)
		file, err := trainFolder(ctx, data, root, name)
		if err == nil {
			err = atomicfile.WriteBytes(filepath.Join(root, name, modelName), file)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func trainFolder(ctx context.Context, data, root, name string) ([]byte, error) {
	known := []string{identifierFolder}
	for _, language := range languages.Others {
		if known = append(known, language.Folder); language.Folder == name {
			return (&languageTrainer{Language: language, data: folder{path: data}, own: folder{path: filepath.Join(root, name)}}).train(ctx)
		}
	}
	if name != identifierFolder {
		return nil, fmt.Errorf("no such language: choose from %v", known)
	}
	return trainIdentifier(ctx, data, root)
}

type languageTrainer struct {
	*lang.Language
	data, own folder
	model     lang.Model
}

func (t *languageTrainer) has(name string) bool {
	_, err := os.Stat(filepath.Join(t.own.path, name))
	return !errors.Is(err, fs.ErrNotExist)
}

func (t *languageTrainer) train(ctx context.Context) ([]byte, error) {
	sources, err := t.sources()
	if err != nil {
		return nil, err
	}
	english, err := ner.ShippedModel()
	if err != nil {
		return nil, err
	}
	lex, err := ner.ShippedLexicon()
	if err != nil {
		return nil, err
	}
	if !t.has(wordsName) {
		t.model.Tagger, err = trainSmallTagger(ctx, feature.NewReader(lex, nil, nil), sources)
	} else {
		if t.has(boundariesName) {
			t.model.Boundaries = t.trainBoundaries()
		}
		t.model.Lexicon = t.compileLexicon(lex)
		err = t.trainTagger(ctx, feature.NewReader(lex, english.TypePriors, nil), sources)
	}
	if err != nil {
		return nil, err
	}
	return t.model.Bytes()
}

// sources returns the language's corpora, and then the posts that the teacher labelled.
func (t *languageTrainer) sources() (sources []source, err error) {
	for _, c := range t.Corpora {
		s := source{}
		if s.posts, err = corpus.ReadFile(filepath.Join(t.data.path, c.Path)); err != nil {
			return nil, err
		}
		if !c.Things {
			s.unlabelled, s.edited = miscellaneous, true
		}
		sources = append(sources, s)
	}
	if !t.has(labelsName) {
		return sources, nil
	}
	labels, err := os.ReadFile(filepath.Join(t.own.path, labelsName))
	if err != nil {
		return nil, err
	}
	taught, err := (&shelf{path: t.data.path}).taught(labels)
	return append(sources, taught...), err
}

// trainTagger follows the English recipe, and swaps a post's names for others of the same sources.
func (t *languageTrainer) trainTagger(ctx context.Context, english *feature.Reader, sources []source) error {
	const repostEvery = 11
	reader, err := t.Reader(&t.model, english)
	if err = cmp.Or(t.data.err, t.own.err, err); err != nil {
		return err
	}
	names := &renamer{random: rand.New(rand.NewPCG(1, 1)), names: map[string][]string{}}
	for _, s := range sources {
		for i, p := range s.posts {
			p.Spans = slices.DeleteFunc(p.Spans, func(s corpus.Span) bool { return typesOf[s.Type] == nil && s.Type != doubtful })
			if !s.taught && i%2 == 0 {
				p = withElisionsJoined(p)
			}
			if names.learn(p); i%repostEvery == 0 {
				p = reposted(p)
			}
			s.posts[i] = p
		}
	}
	t.model.Tagger, err = newLessons(reader, sources, names).train(ctx, folds)
	return err
}

// trainSmallTagger is for a language with no list of words. It finds people, places and organisations,
// since the other labels of such corpora are mostly numbers and dates.
func trainSmallTagger(ctx context.Context, reader *feature.Reader, sources []source) (*tagger.Model, error) {
	scheme := tagScheme{types: []string{ner.Person, ner.Location, ner.Organization}}
	scheme.meanings = func(label string) []string {
		if kind := ner.KindOf(label); slices.Contains(scheme.types, kind) {
			return []string{kind}
		}
		return nil
	}
	dataset, seen := tagger.NewDataset(tagger.SpanLabels(scheme.types)), map[string]bool{}
	for origin, s := range sources {
		for _, p := range s.posts {
			if !seen[p.Text] {
				seen[p.Text] = true
				dataset.Add(scheme.tokens(reader, p, origin))
			}
		}
	}
	return tagger.TrainCRF(ctx, dataset, tagger.Options{Epochs: 8, Seed: 1, Rate: 0.07, Dropout: 0.12, Decay: 0.002})
}
