package training

import (
	"slices"
	"unicode"

	"hybridseg/ner"
	"hybridseg/ner/corpus"
	"hybridseg/ner/judge"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// windowings are the ways that a corpus is cut into windows, so that the judge meets every size.
var windowings = []struct {
	posts  int
	lower  bool
	weight float32
}{{1 << 20, false, 1}, {250, false, 0.4}, {1 << 20, true, 0.3}}

// trainJudge fits the hybrid recogniser's decision. taggers[i] has not seen the posts of fold i.
func trainJudge(lex *lexicon.Lexicon, taggers []*tagger.Model, sources []source) (*judge.Net, error) {
	pipelines := make([]*ner.Pipeline, len(taggers))
	for i, entities := range taggers {
		var err error
		if pipelines[i], err = ner.New(ner.Config{Recognizer: ner.Tagger, Lexicon: lex, Model: &ner.Model{Entities: entities}}); err != nil {
			return nil, err
		}
	}
	var examples []judge.Example
	for _, s := range sources {
		for i := 0; s.windowed && i < len(windowings); i++ {
			way := windowings[i]
			for posts := range slices.Chunk(s.posts, way.posts) {
				analyses := make([]*ner.Analysis, len(posts))
				for i, p := range posts {
					if way.lower {
						p = recased(p, unicode.ToLower)
					}
					analyses[i] = pipelines[foldOf(p.Text)].Analyze(p.Text, "")
				}
				for _, c := range pipelines[0].Candidates(analyses) {
					right := slices.ContainsFunc(posts[c.Post].Spans, func(s corpus.Span) bool { return s.Start == c.Start && s.End == c.End })
					if !slices.Contains(s.unlabelled, c.Type) {
						examples = append(examples, judge.Example{Inputs: c.Evidence, Right: right, Weight: way.weight})
					}
				}
			}
		}
	}
	return judge.Train(examples, 1), nil
}
