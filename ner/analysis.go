package ner

import (
	"slices"
	"strings"

	"hybridseg/internal/slab"
	"hybridseg/ner/feature"
	"hybridseg/ner/lang/english"
	"hybridseg/ner/lang/languages"
	"hybridseg/ner/tagger"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An Analysis is all that can be known of one post without its window. It never changes.
type Analysis struct {
	stored   string
	wording  lexicon.Hash
	checksum uint32 // of stored
	foreign  bool   // in a language that no tagger of the pipeline knows
	unjudged bool   // its tagger is not the one that the judge learned from
}

// Text returns the post's text.
func (a *Analysis) Text() string { return (&storedReader{a.stored, textAt}).text() }

// Wording is the same for posts that differ only in case, punctuation, links and handles.
func (a *Analysis) Wording() uint64 { return uint64(a.wording) }

// Foreign reports whether the post is in a language that no tagger of the pipeline knows.
func (a *Analysis) Foreign() bool { return a.foreign }

// A workspace is an analysis in the making, with the memory that the next one reuses.
type workspace struct {
	details
	draft   Analysis
	post    feature.Post
	lattice tagger.Lattice
	spans   []tagger.Span
	tags    []int
	entries []lexicon.Entry
	bytes   []byte
}

// Analyze does the work that depends on one post alone. lang is the post's label, or empty.
func (p *Pipeline) Analyze(text, lang string) *Analysis {
	return p.analyzed.get(text, lang, p.analyze)
}

func (p *Pipeline) analyze(text, lang string) *Analysis {
	ws := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(ws)
	p.reader.Read(&ws.post, text)
	ws.begin()
	model := p.taggerFor(&ws.post, lang)
	if ws.foreign = model == nil; !ws.foreign {
		ws.unjudged = p.usersTagger || model != p.config.Model.Entities
		p.guess(ws, model)
		p.askVoters(ws)
		if p.config.Recognizer == POS {
			p.markNouns(ws)
		}
	}
	p.findListed(&ws.post, &ws.details)
	ws.weigh(segment.Method(p.config.Segmenter))
	ws.values = value.Find(&ws.post)
	if !ws.foreign {
		ws.vote(&ws.post)
	}
	ws.bytes = ws.store(ws.bytes)
	return new(analysisOf(string(ws.bytes)))
}

var retweetMark = lexicon.HashWord("rt")

// begin does the part of an analysis that needs no tagger.
func (ws *workspace) begin() {
	post := &ws.post
	ws.draft = Analysis{}
	ws.details = details{
		Analysis: &ws.draft, text: post.Text, style: post.Style, units: slab.Zeros(ws.units, len(post.Words)), words: slab.Zeros(ws.words, len(post.Words)),
		known: ws.known[:0], hashtags: ws.hashtags[:0], guesses: ws.guesses[:0], votes: ws.votes[:0], listings: ws.listings[:0],
	}
	for i, w := range post.Words {
		u := &ws.units[i]
		u.start, u.end, u.kind, u.casing, u.flags = post.Tokens[i].Start, post.Tokens[i].End, w.Kind, w.Case, flagBit(post.Opens(i), opensBit)
		u.frequency, u.capitalised, u.postCapitalised = max(w.Frequency, w.PostFrequency), w.Capitalised, w.PostCapitalised
		switch {
		case w.Kind.InPhrase():
			ws.words[i].Hash, ws.words[i].Joins = w.Hash, post.Joins(i)
		case w.Kind == token.Hashtag:
			ws.words[i].Hash = w.Hash ^ hashtagSalt
			ws.hashtags = append(ws.hashtags, hashtag{i, w.Key})
		default:
			continue
		}
		if w.Hash != retweetMark {
			ws.draft.wording = ws.draft.wording.Then(w.Hash)
		}
	}
	for _, phrase := range post.Phrases {
		ws.units[phrase.Start].flags |= 1 << phrase.Len
	}
	if cut := cutWord(post); cut >= 0 {
		ws.exclude(cut, 1)
	}
}

// weigh lists the known phrases that the segmenter may use, and gives them and the words their stickiness.
func (ws *workspace) weigh(method segment.Method) {
	ws.entries = ws.entries[:0]
	for _, w := range ws.post.Words {
		ws.entries = append(ws.entries, w.Entry)
	}
	for _, phrase := range ws.post.Phrases {
		if ws.canBeSegment(phrase.Start, phrase.Len) {
			ws.known, ws.entries = append(ws.known, segment.Known{Start: int32(phrase.Start), Len: uint8(phrase.Len)}), append(ws.entries, phrase.Entry)
		}
	}
	method.Weigh(segment.Post{Words: ws.words, Known: ws.known}, ws.entries[:len(ws.words)], ws.entries[len(ws.words):])
}

// cutWord returns the index of a word that the post's closing "…" seems to cut short, or -1. Old
// reposts were cut with three full stops, which elsewhere are only a pause.
func cutWord(post *feature.Post) int {
	const commonWord = 2e-5 // a word this common is more likely whole than the start of another
	last := len(post.Tokens) - 1
	for last > 0 && post.Tokens[last].Kind == token.Link {
		last--
	}
	if last < 1 || post.Tokens[last].Gap != token.Touching || post.Words[last-1].Probability() > commonWord {
		return -1
	}
	if end := post.Tokens[last].In(post.Text); strings.HasPrefix(end, "…") || end == "..." && strings.HasPrefix(post.Text, "RT @") {
		return last - 1
	}
	return -1
}

func (p *Pipeline) infer(ws *workspace, model *tagger.Model) {
	model.Infer(&ws.lattice, p.reader.Score(&ws.post, model))
}

// taggerFor returns the tagger that knows a post's language, or nil.
func (p *Pipeline) taggerFor(post *feature.Post, label string) *tagger.Model {
	model := p.config.Model
	if model.AnyLanguage {
		return model.Entities
	}
	switch language := languages.Of(post, label); {
	case language == english.Language:
		return model.Entities
	case language == nil || !p.routes:
		return nil
	default:
		return shippedTaggers[language]()
	}
}

const (
	leastGuess   = 0.012 // the lowest probability worth keeping: a window can make a name of such a span
	longestGuess = 12
)

func (p *Pipeline) guess(ws *workspace, model *tagger.Model) {
	p.infer(ws, model)
	ws.spans = model.Spans(ws.spans[:0], &ws.lattice, leastGuess)
	for _, s := range ws.spans {
		if s.Len > longestGuess {
			continue
		}
		g, at := guess{int32(s.Start), uint8(s.Len), uint8(s.Type), uint8(min(1, s.Probability)*255 + 0.5)}, len(ws.guesses)
		for ws.guesses = append(ws.guesses, g); at > 0 && ws.guesses[at-1].start == g.start && ws.guesses[at-1].len > g.len; at-- {
			ws.guesses[at], ws.guesses[at-1] = ws.guesses[at-1], g
		}
	}
}

var nounTags = []string{"N", "^", "$"}

func (p *Pipeline) markNouns(ws *workspace) {
	model := p.config.Model.POS
	p.infer(ws, model)
	ws.tags = model.Best(ws.tags[:0], &ws.lattice)
	for i, tag := range ws.tags {
		ws.units[i].flags |= flagBit(slices.Contains(nounTags, model.Labels()[tag]), nounBit)
	}
}
