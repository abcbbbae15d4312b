package training

import (
	"context"
	"slices"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/subtype"
	"hybridseg/segment/lexicon"
)

// trainTyper fits the model of subtypes to the names that an entity model finds.
func trainTyper(ctx context.Context, data string, lex *lexicon.Lexicon, model *ner.Model) (*subtype.Typer, error) {
	alone := *model
	alone.AnyLanguage = true // or the result would depend on the other taggers of the running program
	pipeline, err := ner.New(ner.Config{Lexicon: lex, Model: &alone})
	if err != nil {
		return nil, err
	}
	shelf, err := openShelf(data)
	if err != nil {
		return nil, err
	}
	labelled, err := shelf.read("ner/wnut16", "train", "dev", "dev2015")
	if err != nil {
		return nil, err
	}
	profiles, err := unlabelledProfiles(data, pipeline)
	if err != nil {
		return nil, err
	}
	senses, err := readSenses(data)
	if err != nil {
		return nil, err
	}
	typer := &subtype.Typer{}
	if typer.Topics, err = subtype.LearnTopics(ctx, lex, profiles, senses); err != nil {
		return nil, err
	}
	typer.Classifier, err = subtype.LearnClassifier(ctx, lex, subtypeExamples(pipeline, labelled))
	return typer, err
}

// unlabelledProfiles pools the mentions of the unlabelled English posts.
func unlabelledProfiles(data string, pipeline *ner.Pipeline) ([]subtype.Profile, error) {
	const mostMentions = 50 // or a few disasters would own the topics
	var window []*ner.Analysis
	posts := folder{path: data}
	for _, text := range slices.Concat(posts.unlabelled("crisislex"), posts.unlabelled("tweeteval")) {
		window = append(window, pipeline.Analyze(text, ""))
	}
	return slices.DeleteFunc(pipeline.Recognize(window).Profiles(mostMentions), func(p subtype.Profile) bool { return p.Words == nil }), posts.err
}

func recognizeAll(pipeline *ner.Pipeline, posts []corpus.Post) *ner.Result {
	window := make([]*ner.Analysis, len(posts))
	for i, p := range posts {
		window[i] = pipeline.Analyze(p.Text, "")
	}
	return pipeline.Recognize(window)
}

// subtypeExamples returns an example for each label that the corpus gives to an entity that is found.
func subtypeExamples(pipeline *ner.Pipeline, posts []corpus.Post) []subtype.Example {
	result := recognizeAll(pipeline, posts)
	profiles := result.Profiles(ner.PooledMentions)
	var examples []subtype.Example
	seen := map[[2]int]bool{}
	for i, p := range posts {
		for _, m := range result.Mentions(i) {
			at := slices.IndexFunc(p.Spans, func(s corpus.Span) bool { return s.Start == m.Start && s.End == m.End })
			if at < 0 || profiles[m.Entity].Words == nil {
				continue
			}
			if label := slices.Index(subtype.CorpusNames, p.Spans[at].Type); !seen[[2]int{m.Entity, label}] {
				seen[[2]int{m.Entity, label}] = true
				examples = append(examples, subtype.Example{Profile: profiles[m.Entity], Label: subtype.Label(label)})
			}
		}
	}
	return examples
}
