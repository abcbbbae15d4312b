// Package ner finds the named entities in a window of posts.
//
// Analyze does all that depends on one post: tokens, the tagger's guesses, the weak recognisers'
// votes. Recognize then segments a window of analyses, decides which segments are names, and merges
// the variants of each. It knows nothing of clocks or servers.
package ner

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"

	"hybridseg/ner/feature"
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
	Model      *Model           // the shipped one by default
}

// A Pipeline analyses posts and recognises windows of them. It is safe for concurrent use.
type Pipeline struct {
	config     Config
	types      []string // the model's, then those that only Names have
	listed     listedNames
	reader     *feature.Reader
	workspaces sync.Pool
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
	if err != nil {
		return nil, err
	}
	model := config.Model
	if model.Entities == nil || config.Recognizer == POS && model.POS == nil || config.Recognizer == Hybrid && model.Judge == nil {
		return nil, errors.New("the model lacks a part that the " + config.Recognizer + " recognizer needs")
	}
	p := &Pipeline{config: config, types: model.Entities.Types(), reader: feature.NewReader(config.Lexicon, model.Entities)}
	p.workspaces.New = func() any { return &workspace{} }
	return p, p.list(config.Names)
}

// rulesVersion must rise with any change of code that alters an analysis or a window's result.
const rulesVersion = 1

// Fingerprint differs between pipelines that may give different results.
func (p *Pipeline) Fingerprint() string {
	model, _ := p.config.Model.Bytes() // writing to memory cannot fail
	c := p.config
	sum := sha256.Sum256(fmt.Appendf(model, "%d %s %s %d %q", rulesVersion, c.Segmenter, c.Recognizer, c.Lexicon.Checksum(), c.Names))
	return fmt.Sprintf("%x", sum[:8])
}

// Recognize finds a window's entities. The order of the posts does not affect them.
func (p *Pipeline) Recognize(posts []*Analysis) *Result {
	w := p.newWindow(posts)
	switch p.config.Recognizer {
	case Walk:
		w.recognizeByWalk()
	case POS:
		w.recognizeByPOS()
	case Tagger:
		w.recognizeByTagger()
	case Hybrid:
		w.recognizeByJudge()
	}
	w.spreadToForeign()
	w.addListed()
	return w.result()
}
