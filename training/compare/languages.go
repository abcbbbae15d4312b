//go:build unix

package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/eval"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

func (p *page) languages(b *bench) {
	p.section("Indian languages", `The default pipeline, with each post labelled with the corpus's language, against a CRF that learns from the
corpus's own train split and sees only each word and the two on either side. Scores are on people, places
and organisations, in the test split or else the dev split, less the sentences that the shipped tagger
learned. Only the hien corpora are tweets, and wikiann is machine-labelled. With no label, posts are routed
by their script and words: about half of hien-precog's are English, and go to the English tagger.`,
		"Corpus", "Language", "Sentences", "Words-only CRF", "Shipped", "Gain", "Shipped, no label")
	for _, language := range languages.Others {
		if !strings.HasPrefix(language.Corpora[0].Path, "indic/") {
			continue
		}
		learned := map[string]bool{}
		for _, c := range language.Corpora {
			for _, post := range b.read(c.Path) {
				learned[post.Text] = true
			}
		}
		for _, c := range language.Corpora {
			folder, isSplit := strings.CutSuffix(c.Path, "/train.conll")
			if !isSplit {
				continue
			}
			split := folder + "/test"
			if strings.Contains(folder, "wikiann") {
				split = folder + "/dev"
			}
			posts := slices.DeleteFunc(b.read(split+".conll"), func(post corpus.Post) bool { return learned[post.Text] })
			baseline := namesF1(scoreWordsOnly(b.read(folder+"/train.conll"), posts))
			unlabelled := namesF1(score(ner.Config{}, posts))
			for i := range posts {
				posts[i].Lang = language.Tag
			}
			shipped := namesF1(score(ner.Config{}, posts))
			p.row(strings.TrimPrefix(split, "indic/"), language.Tag, fmt.Sprint(len(posts)), percent(baseline), percent(shipped), percent(shipped-baseline), percent(unlabelled))
		}
	}
}

func isName(label string) bool {
	return slices.Contains([]string{ner.Person, ner.Location, ner.Organization}, ner.KindOf(label))
}

func namesF1(report *eval.Report) float64 {
	var all eval.Tally
	for label, t := range report.Types {
		if isName(label) {
			all = all.Plus(t)
		}
	}
	return all.F1()
}

// wordsOnlyOptions were chosen on dev splits, as the shipped taggers' were.
var wordsOnlyOptions = tagger.Options{Epochs: 15, Seed: 1, Rate: 0.25}

// scoreWordsOnly keeps to the corpus's own tokens, so that none of our text handling helps it.
func scoreWordsOnly(train, test []corpus.Post) *eval.Report {
	labels := tagger.SpanLabels(slices.DeleteFunc(corpus.Types(train), func(label string) bool { return !isName(label) }))
	data := tagger.NewDataset(labels)
	for _, p := range train {
		tokens := make([]tagger.Token, len(p.Tokens))
		for i, tag := range corpus.BIO(len(tokens), corpus.Chunks(eval.Tags(p))) {
			tokens[i] = tagger.Token{Features: wordFeatures(p, i), Labels: []uint8{uint8(max(0, slices.Index(labels, tag)))}}
		}
		data.Add(tokens)
	}
	model := must(tagger.TrainCRF(context.Background(), data, wordsOnlyOptions))
	found := make([][]corpus.Span, len(test))
	var lattice tagger.Lattice
	for n, p := range test {
		scores := make(tagger.Scores, len(p.Tokens)*model.Width())
		for i := range p.Tokens {
			model.Add(scores[i*model.Width():][:model.Width()], wordFeatures(p, i))
		}
		model.Infer(&lattice, scores)
		var tags []string
		for _, label := range model.Best(nil, &lattice) {
			tags = append(tags, labels[label])
		}
		for _, c := range corpus.Chunks(tags) {
			if s := (corpus.Span{Start: p.Tokens[c.Start].Start, End: p.Tokens[c.End-1].End, Type: c.Type}); p.Text[s.Start] != '@' {
				found[n] = append(found[n], s)
			}
		}
	}
	return eval.Score(test, found, eval.Options{NoHandles: true})
}

func wordFeatures(p corpus.Post, i int) []tagger.Feature {
	features := []tagger.Feature{1} // a bias
	for offset := -feature.Reach; offset <= feature.Reach; offset++ {
		word := ""
		if at := i + offset; at >= 0 && at < len(p.Tokens) {
			word = strings.ToLower(p.Text[p.Tokens[at].Start:p.Tokens[at].End])
		}
		features = append(features, tagger.Feature(lexicon.HashWord(fmt.Sprint(offset, " ", word))>>32|1))
	}
	return features
}
