package ner

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/coref"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/subtyping"
	"hybridseg/ner/lang/languages"
	"hybridseg/segment"
)

// A Pipeline analyses posts and recognises windows of them. It is safe for concurrent use.
type Pipeline struct {
	config      Config
	usersTagger bool // the model came without a judge

	router     *router
	analyzer   analysis.Analyzer
	recognizer mention.Method
	knowledge  *mention.Knowledge
	subtypes   subtyping.Labeller
	listedIDs  map[string]string // by key

	analyzed analysis.Cache
	windows  sync.Pool // of *mention.Window
}

// New returns a pipeline.
func New(config Config) (*Pipeline, error) {
	err := config.complete()
	if err != nil {
		return nil, err
	}
	p := &Pipeline{config: config, usersTagger: config.Model.Judge == nil}
	p.recognizer = mention.Methods[slices.Index(Recognizers, config.Recognizer)]
	if p.config.Model, err = config.Model.completedFor(p.recognizer); err != nil {
		return nil, err
	}
	types := entitytype.NewSet(config.Model.Entities.Types())
	names, err := joinByID(config.Names)
	if err != nil {
		return nil, err
	}
	p.listedIDs = idsByKey(names)
	listed, err := listNames(names, &types)
	if err != nil {
		return nil, err
	}
	known := mention.Knowledge{
		Lexicon: config.Lexicon, Judge: p.config.Model.Judge, Priors: p.config.Model.TypePriors, Types: types, Listed: listed,
		Base: config.KnowledgeBase, LinkWeights: config.LinkWeights.Of(coref.Features[:]),
	}
	p.knowledge = mention.NewKnowledge(known, languages.All, !p.usersTagger)
	p.windows.New = func() any {
		return &mention.Window{Knowledge: p.knowledge, Split: segment.Window{MaxRounds: config.Rounds}}
	}
	p.subtypes.Typer, p.subtypes.Lexicon = openShippedTyper, config.Lexicon
	if err := p.setUpAnalyzer(); err != nil {
		return nil, err
	}
	return p, nil
}

// Types returns the types that names can get: the model's, then those of Config.Names.
func (p *Pipeline) Types() []string { return slices.Clone(p.knowledge.Types.Names) }

// IsDistinctive reports whether a name could mean little else, even in lower case, and so is safe to teach a Context.
func (p *Pipeline) IsDistinctive(name string) bool { return p.knowledge.IsDistinctive(name) }

// listNames adds the names' types to a set.
func listNames(names []Name, types *entitytype.Set) ([]analysis.ListedName, error) {
	listed := make([]analysis.ListedName, len(names))
	for i, name := range names {
		id, fits := types.Add(cmp.Or(name.Type, Other))
		if !fits {
			return nil, fmt.Errorf("the names have more than %d types", entitytype.Most)
		}
		listed[i] = analysis.ListedName{Name: name.Name, Type: id, Aliases: name.Aliases}
	}
	return listed, nil
}

func (p *Pipeline) setUpAnalyzer() (err error) {
	model := p.config.Model
	summed := model.Entities
	if !summed.IsLinear() {
		summed = nil // its scores cannot be summed ahead for each word
	}
	reader := feature.NewReader(p.config.Lexicon, model.TypePriors, summed)
	p.router = p.newRouter(reader)
	p.analyzer = analysis.Analyzer{
		Reader: reader, Segmenter: segment.Method(p.config.Segmenter), Vocabulary: p.knowledge.Vocabulary(), Route: p.router.route,
	}
	for _, voter := range p.config.Voters {
		p.analyzer.Voters = append(p.analyzer.Voters, &analysis.SequenceTagger{Reader: reader, Model: voter})
	}
	if p.recognizer.NeedsNouns {
		p.analyzer.Nouns = &analysis.SequenceTagger{Reader: reader, Model: model.POS}
	}
	p.analyzer.Names, err = analysis.NewNameList(p.knowledge.Listed, reader)
	return err
}
