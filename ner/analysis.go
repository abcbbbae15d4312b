package ner

import (
	"cmp"
	"slices"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/tagger"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An Analysis is all that can be known of one post without its window. It never changes.
type Analysis struct {
	text     string
	wording  lexicon.Hash
	foreign  bool // in a language that no tagger of the pipeline knows
	unjudged bool // its tagger is not the one that the judge learned from

	*details        // nil if it is packed
	packed   string // then its stored form
}

// details are the part of an analysis that takes a kilobyte.
type details struct {
	style    feature.Style
	units    []unit
	words    []segment.Word // one for each unit
	hashtags []hashtag
	guesses  []guess        // ordered by start, length and type
	marks    []segment.Vote // of Config.Voters
	votes    []segment.Vote
	listings []listing
	values   []value.Value
}

// A unit is a token with what a window needs to know of it.
type unit struct {
	start, end      int32
	kind            token.Kind
	casing          feature.Case
	opens           bool  // it starts a sentence
	noun            bool  // set only for the pos recogniser
	inside          uint8 // of 255: the tagger's probability that it is in a name
	frequency       lexicon.Frequency
	capitalised     lexicon.Share
	postCapitalised lexicon.Share
}

// A hashtag keeps the words that a token was split into, since splitting is slow.
type hashtag struct {
	unit int
	key  string
}

// A guess is the tagger's probability, of 255, that a run of tokens is a name of one type.
type guess struct {
	start                  int32
	len, kind, probability uint8
}

// leastGuess is the lowest probability worth keeping. A window can make a name of such a span.
const leastGuess = 0.012

// A workspace is the memory that analysing a post reuses.
type workspace struct {
	post    feature.Post
	scores  tagger.Scores
	lattice tagger.Lattice
	spans   []tagger.Span
	tags    []int
	guesses []guess
	votes   []segment.Vote
	stored  []byte
}

// Analyze does the work that depends on one post alone. lang is the post's label, or empty.
func (p *Pipeline) Analyze(text, lang string) *Analysis {
	return p.analyzed.get(text, lang, func() *Analysis { return p.analyze(text, lang) })
}

func (p *Pipeline) analyze(text, lang string) *Analysis {
	ws := p.workspaces.Get().(*workspace)
	defer p.workspaces.Put(ws)
	a := p.read(ws, text)
	model := p.taggerFor(&ws.post, lang)
	if a.foreign = model == nil; !a.foreign {
		a.unjudged = p.usersTagger || model != p.config.Model.Entities
		p.guess(ws, a, model)
		p.askVoters(ws, a)
		if p.config.Recognizer == POS {
			p.markNouns(ws, a)
		}
	}
	p.finish(ws, a)
	return a
}

// Text returns the post's text.
func (a *Analysis) Text() string { return a.text }

// Wording is the same for posts that differ only in case, punctuation, links and handles.
func (a *Analysis) Wording() uint64 { return uint64(a.wording) }

// Foreign reports whether the post is in a language that no tagger of the pipeline knows.
func (a *Analysis) Foreign() bool { return a.foreign }

func (a *Analysis) span(start, length int) Span {
	return Span{int(a.units[start].start), int(a.units[start+length-1].end)}
}

func (a *Analysis) hashtagKey(unit int) string {
	at, _ := slices.BinarySearchFunc(a.hashtags, unit, func(h hashtag, unit int) int { return h.unit - unit })
	return a.hashtags[at].key
}

// hashtagSalt keeps a hashtag, which is one word to the segmenter, apart from the phrase it spells.
const hashtagSalt = 0x5bd1e9955bd1e995

var retweetMark = lexicon.HashWord("rt")

// read does the part of an analysis that needs no tagger.
func (p *Pipeline) read(ws *workspace, text string) *Analysis {
	post := &ws.post
	p.reader.Read(post, text)
	a := &Analysis{text: text, details: &details{style: post.Style, units: make([]unit, len(post.Words)), words: make([]segment.Word, len(post.Words))}}
	for i, w := range post.Words {
		a.units[i] = unit{
			start: post.Tokens[i].Start, end: post.Tokens[i].End, kind: w.Kind, casing: w.Case, opens: post.Opens(i),
			frequency: max(w.Frequency, w.PostFrequency), capitalised: w.Capitalised, postCapitalised: w.PostCapitalised,
		}
		switch {
		case w.Kind.InPhrase():
			a.words[i] = segment.Word{Hash: w.Hash, Joins: post.Joins(i)}
		case w.Kind == token.Hashtag:
			a.words[i].Hash = w.Hash ^ hashtagSalt
			a.hashtags = append(a.hashtags, hashtag{i, w.Key})
		default:
			continue
		}
		if w.Hash != retweetMark {
			a.wording = a.wording.Then(w.Hash)
		}
	}
	for _, phrase := range post.Phrases {
		a.words[phrase.Start].Known |= 1 << phrase.Len
	}
	if cut := cutWord(post); cut >= 0 {
		a.exclude(cut, 1)
	}
	return a
}

// exclude takes tokens out of the segmenter's hands.
func (a *Analysis) exclude(start, length int) {
	clear(a.words[start : start+length])
	if start+length < len(a.words) {
		a.words[start+length].Joins = false
	}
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
	ws.scores = p.reader.Score(ws.scores, &ws.post, model)
	model.Infer(&ws.lattice, ws.scores)
}

// taggerFor returns the tagger that knows a post's language, or nil.
func (p *Pipeline) taggerFor(post *feature.Post, label string) *tagger.Model {
	model := p.config.Model
	if model.AnyLanguage {
		return model.Entities
	}
	switch language := LanguageOf(post, label); {
	case language == English:
		return model.Entities
	case language == Foreign || !p.routes:
		return nil
	default:
		return shippedTaggers[language]()
	}
}

func (p *Pipeline) guess(ws *workspace, a *Analysis, model *tagger.Model) {
	p.infer(ws, model)
	ws.spans, ws.guesses = model.Spans(ws.spans[:0], &ws.lattice, leastGuess), ws.guesses[:0]
	for _, s := range ws.spans {
		if s.Len <= longestGuess {
			ws.guesses = append(ws.guesses, guess{int32(s.Start), uint8(s.Len), uint8(s.Type), uint8(min(1, s.Probability)*255 + 0.5)})
		}
	}
	slices.SortFunc(ws.guesses, func(a, b guess) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.len, b.len), cmp.Compare(a.kind, b.kind))
	})
	a.guesses = slices.Clone(ws.guesses)
}

const longestGuess = 12

var nounTags = []string{"N", "^", "$"}

func (p *Pipeline) markNouns(ws *workspace, a *Analysis) {
	model := p.config.Model.POS
	p.infer(ws, model)
	ws.tags = model.Best(ws.tags[:0], &ws.lattice)
	for i, tag := range ws.tags {
		a.units[i].noun = slices.Contains(nounTags, model.Labels()[tag])
	}
}

// finish derives the rest of an analysis from its guesses.
func (p *Pipeline) finish(ws *workspace, a *Analysis) {
	for _, g := range a.guesses {
		for i := range int32(g.len) {
			u := &a.units[g.start+i]
			u.inside = uint8(min(255, int(u.inside)+int(g.probability)))
		}
	}
	p.findListed(&ws.post, a)
	a.values = value.Find(&ws.post)
	if !a.foreign {
		ws.votes = a.appendVotes(ws.votes[:0], &ws.post)
		a.votes = slices.Clone(ws.votes)
	}
}

// guessesOn returns the guesses on exactly one run of tokens.
func (a *Analysis) guessesOn(start, length int) []guess {
	from, _ := slices.BinarySearchFunc(a.guesses, start<<8|length, func(g guess, place int) int {
		return (int(g.start)<<8 | int(g.len)) - place
	})
	to := from
	for to < len(a.guesses) && int(a.guesses[to].start) == start && int(a.guesses[to].len) == length {
		to++
	}
	return a.guesses[from:to]
}

func totalProbability(guesses []guess) uint8 {
	sum := 0
	for _, g := range guesses {
		sum += int(g.probability)
	}
	return uint8(min(sum, 255))
}
