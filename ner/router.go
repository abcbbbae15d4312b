package ner

import (
	"slices"
	"sync"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/lang"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
)

// A router gives English posts to the model's tagger, and others to the one shipped for their language.
type router struct {
	own         *analysis.SequenceTagger
	usersTagger bool
	anyLanguage bool
	others      map[*lang.Language]func() *analysis.SequenceTagger // each is loaded when a post needs it
}

func (p *Pipeline) newRouter(reader *feature.Reader) *router {
	model := p.config.Model
	r := &router{
		own: &analysis.SequenceTagger{Reader: reader, Model: model.Entities}, usersTagger: p.usersTagger, anyLanguage: model.AnyLanguage,
		others: map[*lang.Language]func() *analysis.SequenceTagger{},
	}
	if p.recognizer.Multilingual && !p.usersTagger && !model.AnyLanguage {
		for _, language := range languages.Others {
			r.others[language] = sync.OnceValue(func() *analysis.SequenceTagger { return r.load(language) })
		}
	}
	return r
}

// load returns nil if the language is yet to be trained, or has types that the pipeline lacks.
func (r *router) load(language *lang.Language) *analysis.SequenceTagger {
	model, err := shippedLanguages[language]()
	if err != nil {
		return nil
	}
	reader, err := language.Reader(model, r.own.Reader)
	if ours, its := r.own.Model.Types(), model.Tagger.Types(); err != nil || !slices.Equal(ours[:min(len(ours), len(its))], its) {
		return nil
	}
	return &analysis.SequenceTagger{Reader: reader, Model: model.Tagger}
}

func (r *router) route(post *lang.Post) analysis.Route {
	code, language := languages.Of(post)
	if load := r.others[language]; load != nil && load() != nil {
		load().Reader.Describe(post.Text)
		return analysis.Route{Language: code, Tagger: load(), SmallTagger: !load().Reader.HasOwnLexicon(), OtherLanguage: true}
	}
	if post.English(); language == english.Language || r.anyLanguage {
		return analysis.Route{Language: code, Tagger: r.own, SmallTagger: r.usersTagger}
	}
	return analysis.Route{Language: code}
}

// Tags reports whether the pipeline has a tagger for a language, given as Analysis.Language gives it.
func (p *Pipeline) Tags(code string) bool {
	return code == english.Language.Tag || p.router.anyLanguage ||
		slices.ContainsFunc(languages.Others, func(l *lang.Language) bool { return l.Code() == code && p.router.others[l] != nil })
}
