package ner

import (
	"cmp"
	"fmt"
	"slices"

	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/link"
	"hybridseg/ner/tagger"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// Config chooses a pipeline's methods. The zero value is the default.
type Config struct {
	Segmenter  string // one of segment.Methods; iter by default
	Recognizer string // one of Recognizers; hybrid by default
	Rounds     int    // the most times that iter splits a window: segment.DefaultRounds by default, and 1 for no feedback
	Names      []Name
	Lexicon    *lexicon.Lexicon // the shipped one by default
	Model      *Model           // the shipped one by default, which also lends it the parts that it lacks
	Voters     []*tagger.Model  // further weak recognisers, over tagger.SpanLabels; at most MaxVoters

	KnowledgeBase *link.Base   // the shipped one by default
	LinkWeights   link.Weights // the shipped ones by default
}

// The recognisers.
const (
	Walk   = "walk"   // segments that a random walk over the window visits most
	POS    = "pos"    // segments whose words are tagged as nouns
	Tagger = "tagger" // the tagger's spans, each post alone
	Hybrid = "hybrid" // a learned decision on each segment, from all its occurrences
)

// Recognizers lists every recogniser.
var Recognizers = func() (names []string) {
	for _, method := range mention.Methods {
		names = append(names, method.Name)
	}
	return names
}()

// MaxRounds is the highest Config.Rounds. Feedback settles long before.
const MaxRounds = 10

// MaxVoters is how many taggers can vote beside the built-in recognisers.
const MaxVoters = segment.MaxVoters - analysis.BuiltInVoters

// A Name is an entry of a user's own list. Its spellings are entities wherever they occur, in any
// case and as hashtags, except inside a longer name.
type Name struct {
	Name    string
	Type    string // other by default
	Aliases []string
	ID      string // if not empty, its entity's ID. Names that share one are one entity, called by the first
}

// complete fills in the defaults, and checks the result.
func (c *Config) complete() (err error) {
	c.Segmenter, c.Recognizer = cmp.Or(c.Segmenter, string(segment.Iter)), cmp.Or(c.Recognizer, Hybrid)
	if err := segment.Method(c.Segmenter).Validate(); err != nil {
		return err
	}
	if !slices.Contains(Recognizers, c.Recognizer) {
		return fmt.Errorf("unknown recognizer %q: choose one of %v", c.Recognizer, Recognizers)
	}
	if c.Rounds = cmp.Or(c.Rounds, segment.DefaultRounds); c.Rounds < 1 || c.Rounds > MaxRounds {
		return fmt.Errorf("%d rounds: choose from 1 to %d", c.Rounds, MaxRounds)
	}
	if len(c.Voters) > MaxVoters {
		return fmt.Errorf("%d voters are too many: the most is %d", len(c.Voters), MaxVoters)
	}
	if c.Lexicon == nil {
		if c.Lexicon, err = ShippedLexicon(); err != nil {
			return err
		}
	}
	if c.KnowledgeBase == nil {
		if c.KnowledgeBase, err = ShippedKnowledgeBase(); err != nil {
			return err
		}
	}
	if c.LinkWeights == nil {
		if c.LinkWeights, err = link.ParseWeights(shippedLinkWeights); err != nil {
			return err
		}
	}
	if c.Model == nil {
		if c.Model, err = ShippedModel(); err != nil {
			return err
		}
	}
	return c.Model.CheckLexicon(c.Lexicon)
}
