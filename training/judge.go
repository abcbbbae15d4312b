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

// trainJudge fits the hybrid recogniser's decision. taggers[i] has not seen the posts of fold i.
func trainJudge(lex *lexicon.Lexicon, priors *lexicon.TypePriors, taggers []*tagger.Model, sources []source, names *renamer) (*judge.Net, error) {
	c := &court{}
	for _, entities := range taggers {
		// Without a judge it would be taken for a user's tagger, whose guesses are typed another way.
		model := &ner.Model{Entities: entities, TypePriors: priors, Judge: &judge.Net{}}
		pipeline, err := ner.New(ner.Config{Recognizer: ner.Tagger, Lexicon: lex, Model: model})
		if err != nil {
			return nil, err
		}
		c.pipelines = append(c.pipelines, pipeline)
	}
	same := func(posts []corpus.Post) []corpus.Post { return posts }
	lower := func(posts []corpus.Post) []corpus.Post {
		posts = slices.Clone(posts)
		for i := range posts {
			posts[i] = recased(posts[i], unicode.ToLower)
		}
		return posts
	}
	// Each corpus is cut into windows in several ways, so that the judge meets every size and kind.
	const whole = 1 << 20
	for _, way := range []struct {
		posts  int
		alter  func([]corpus.Post) []corpus.Post
		weight float32
	}{
		{whole, same, 1}, {250, same, 0.4}, {whole, lower, 0.3},
		{600, names.topical, 0.8}, {30, names.topical, 0.2},
	} {
		for _, s := range sources {
			if !s.windowed {
				continue
			}
			for posts := range slices.Chunk(s.posts, way.posts) {
				c.hear(posts, way.alter(posts), s.unlabelled, way.weight)
			}
		}
	}
	// The teacher's posts add real streams, and windows far larger than any corpus.
	const liveWeight, largeWeight, large = 0.5, 0.3, 15_000
	for _, s := range sources {
		if s.live {
			for _, size := range []int{300, 1500} {
				for posts := range slices.Chunk(s.posts, size) {
					c.hear(posts, posts, nil, liveWeight)
				}
			}
		} else if s.taught && s.files[0] != recentFile {
			posts := s.posts[:min(len(s.posts), large)]
			c.hear(posts, posts, nil, largeWeight)
			c.hear(posts[:len(posts)/4], lower(posts[:len(posts)/4]), nil, largeWeight)
		}
	}
	return judge.Train(c.examples, 1), nil
}

// A court gathers the judge's examples.
type court struct {
	pipelines []*ner.Pipeline // by fold
	examples  []judge.Example
}

// hear adds the candidates of one window, whose posts are versions of the originals.
func (c *court) hear(originals, posts []corpus.Post, unlabelled []string, weight float32) {
	analyses := make([]*ner.Analysis, len(posts))
	for i, p := range posts {
		analyses[i] = c.pipelines[foldOf(originals[i].Text)].Analyze(p.Text, "")
	}
	for _, candidate := range c.pipelines[0].Candidates(analyses) {
		spans := posts[candidate.Post].Spans
		at := slices.IndexFunc(spans, func(s corpus.Span) bool { return s.Start == candidate.Start && s.End == candidate.End })
		unsure := slices.ContainsFunc(spans, func(s corpus.Span) bool {
			return s.Type == doubtful && s.Start < candidate.End && candidate.Start < s.End
		})
		if !unsure && !slices.Contains(unlabelled, candidate.Type) {
			c.examples = append(c.examples, judge.Example{Inputs: candidate.Evidence, Right: at >= 0, Weight: weight})
		}
	}
}
