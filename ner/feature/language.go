package feature

import (
	"cmp"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Language is what a Reader needs to read another language than English. Either part may be nil.
type Language struct {
	Lexicon *lexicon.Lexicon
	// Cut appends the offsets at which a token is several words.
	Cut func(offsets []int, token string) []int
}

// For returns a reader of another language, whose Score is fast for model, which may be nil. Names
// cross languages, so it also knows what r does.
func (r *Reader) For(language Language, model *tagger.Model) *Reader {
	other := &Reader{lexicon: r.lexicon, english: r.lexicon, language: language, priors: r.priors, model: model}
	if language.Lexicon != nil {
		other.lexicon = language.Lexicon.Over(r.lexicon)
	}
	return other.start(cachedWords / 2)
}

// Cut replaces each word of a post that has been tokenised by its parts, as Describe does first.
func (r *Reader) Cut(p *Post) {
	if r.language.Cut == nil {
		return
	}
	p.Tokens, p.uncut = p.uncut[:0], p.Tokens
	for _, t := range p.uncut {
		if start := t.Start; t.Kind == token.Word {
			p.ends = r.language.Cut(p.ends[:0], t.In(p.Text))
			for _, at := range p.ends {
				p.Tokens = append(p.Tokens, token.Token{Start: t.Start, End: start + int32(at), Gap: t.Gap})
				t.Start, t.Gap = start+int32(at), token.Touching
			}
		}
		p.Tokens = append(p.Tokens, t)
	}
}

// lookUp joins what the language's lexicon and the English one know of a word.
func (r *Reader) lookUp(h lexicon.Hash) lexicon.Word {
	if r.language.Lexicon == nil {
		return r.lexicon.Word(h)
	}
	const native = -12 // eight times as common as in English, where it may only be known from names
	w, own := r.english.Word(h), r.language.Lexicon.Word(h)
	w.PostFrequency, w.PostCapitalised = own.PostFrequency, own.PostCapitalised
	w.Lists, w.Continues = w.Lists|own.Lists, w.Continues || own.Continues
	w.Clusters = [2]lexicon.Cluster{own.Clusters[0], cmp.Or(own.Clusters[1], w.Clusters[0])}
	if w.English = 0; own.Frequency > 0 {
		w.English, w.Frequency = int8(w.Frequency)-int8(own.Frequency), own.Frequency
	}
	if w.English <= native && own.PostCapitalised != 0 {
		w.Capitalised, w.Keyphraseness = own.PostCapitalised, 0
	}
	return w
}

// HasOwnLexicon reports whether the reader is for a language that has one.
func (r *Reader) HasOwnLexicon() bool { return r.language.Lexicon != nil }
