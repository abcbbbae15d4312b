// Package ner finds the named entities in a window of posts.
//
// Analyze does all that depends on one post: tokens, the tagger's guesses, the weak recognisers'
// votes. Recognize then segments a window of analyses, decides which segments are names, and merges
// the variants of each. It knows nothing of clocks or servers.
package ner

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/tagger"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
)

// The recognisers.
const (
	Walk   = "walk"   // segments that a random walk over the window visits most
	POS    = "pos"    // segments whose words are tagged as nouns
	Tagger = "tagger" // the tagger's spans, each post alone
	Hybrid = "hybrid" // a learned decision on each segment, from all its occurrences
)

// Recognizers lists every recogniser.
var Recognizers = []string{Walk, POS, Tagger, Hybrid}

// Config chooses a pipeline's methods. The zero value is the default.
type Config struct {
	Segmenter  string // one of segment.Methods; iter by default
	Recognizer string // one of Recognizers; hybrid by default
	Names      []Name
	Lexicon    *lexicon.Lexicon // the shipped one by default
	Model      *Model           // the shipped one by default, which also lends it the parts that it lacks
	Voters     []*tagger.Model  // further weak recognisers, over tagger.SpanLabels; at most MaxVoters
}

// A Pipeline analyses posts and recognises windows of them. It is safe for concurrent use.
type Pipeline struct {
	config              Config
	types               []string // the model's, then those that only Names have
	kinds               []string // for each of types, the shipped type that it stands for, if any
	things              []bool   // for each of kinds, whether it isThing
	usersTagger         bool     // the model came without a judge
	routes              bool     // posts in Indian languages go to the shipped taggers for them
	listed              listedNames
	reader              *feature.Reader
	analyzed            recentAnalyses
	subtypes            recentSubtypes
	workspaces, windows sync.Pool
	spareWindow         atomic.Pointer[window]
}

// New returns a pipeline.
func New(config Config) (*Pipeline, error) {
	config.Segmenter = cmp.Or(config.Segmenter, string(segment.Iter))
	config.Recognizer = cmp.Or(config.Recognizer, Hybrid)
	err := segment.Method(config.Segmenter).Validate()
	if err == nil && !slices.Contains(Recognizers, config.Recognizer) {
		err = fmt.Errorf("unknown recognizer %q: choose one of %v", config.Recognizer, Recognizers)
	}
	if err == nil && config.Lexicon == nil {
		config.Lexicon, err = ShippedLexicon()
	}
	if err == nil && config.Model == nil {
		config.Model, err = ShippedModel()
	}
	if err == nil {
		err = config.Model.CheckLexicon(config.Lexicon)
	}
	if err == nil && len(config.Voters) > MaxVoters {
		err = fmt.Errorf("%d voters are too many: the most is %d", len(config.Voters), MaxVoters)
	}
	if err != nil {
		return nil, err
	}
	p := &Pipeline{config: config, usersTagger: config.Model.Judge == nil}
	if p.config.Model, err = config.Model.completedFor(config.Recognizer); err != nil {
		return nil, err
	}
	entities := p.config.Model.Entities
	p.types = entities.Types()
	// Walk and pos have no use for a tagger's guesses, and would take every Hindi word for a name.
	p.routes = !p.usersTagger && (config.Recognizer == Tagger || config.Recognizer == Hybrid) &&
		len(p.types) >= len(lang.Types) && slices.Equal(p.types[:len(lang.Types)], lang.Types)
	if !entities.IsLinear() {
		entities = nil // its scores cannot be summed ahead for each word
	}
	p.reader = feature.NewReader(config.Lexicon, p.config.Model.TypePriors, entities)
	p.workspaces.New = func() any { return &workspace{} }
	p.windows.New = func() any { return &window{Pipeline: p} }
	if err := p.list(config.Names); err != nil {
		return nil, err
	}
	for _, name := range p.types {
		p.kinds, p.things = append(p.kinds, KindOf(name)), append(p.things, !p.usersTagger && isThing(KindOf(name)))
	}
	return p, nil
}

// Types returns the types that names can get: the model's, then those of Config.Names.
func (p *Pipeline) Types() []string { return slices.Clone(p.types) }
