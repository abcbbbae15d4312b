package analysis

import (
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/lang"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// An Analyzer turns texts into Posts. It is safe for concurrent use.
type Analyzer struct {
	Reader     *feature.Reader
	Segmenter  segment.Method
	Vocabulary *lang.Vocabulary
	Names      *NameList
	Voters     []Tagger        // beside the built-in ones
	Nouns      *SequenceTagger // nil if the recogniser has no use for parts of speech

	// Route tells a post's language, and has the reader for that language describe it.
	Route func(*lang.Post) Route
}

// A Route is who reads a post. But for Tagger, which is nil if none can, its fields are those of a Post.
type Route struct {
	Tagger                     Tagger
	Language                   string
	SmallTagger, OtherLanguage bool
}

// Analyze does the work that depends on one post alone. labels name its languages, with commas between.
func (a *Analyzer) Analyze(text, labels string) Stored {
	d := newDraft()
	defer d.release()
	d.text.Tokenise(text)
	d.labelled.Reset(&d.text, labels, a.Reader)
	route := a.Route(&d.labelled)
	d.addTokens()

	d.Language, d.SmallTagger, d.OtherLanguage = route.Language, route.SmallTagger, route.OtherLanguage
	if d.Foreign = route.Tagger == nil; !d.Foreign {
		d.spans = route.Tagger.AppendSpans(d.spans[:0], &d.text, leastGuess)
		d.Guesses = appendGuesses(d.Guesses, d.spans)
		if a.Nouns != nil {
			a.Nouns.markNouns(d.Tokens, &d.text)
		}
	}
	a.Names.find(&d.Post, &d.text)
	d.addStickiness(a.Segmenter)
	if !d.Foreign {
		d.addVotes(a.Voters, a.Vocabulary)
	}
	d.Values = value.Find(&d.text)

	d.bytes = d.encode(d.bytes[:0])
	return Stored(d.bytes)
}

var retweetMark = lexicon.HashWord("rt")

// addTokens does the part of an analysis that needs no tagger.
func (d *draft) addTokens() {
	text := &d.text
	d.Text, d.Style = text.Text, text.Style
	for i, w := range text.Words {
		var word segment.Word
		if w.Kind.InPhrase() {
			word = segment.Word{Hash: w.Hash, Joins: text.Joins(i)}
		} else if w.Kind == token.Hashtag {
			word, d.Hashtags = segment.Word{Hash: w.Hash ^ HashtagSalt}, append(d.Hashtags, Hashtag{i, w.Key})
		}
		if word.Hash != 0 && w.Hash != retweetMark {
			d.Wording = d.Wording.Then(w.Hash)
		}
		d.Words, d.Tokens = append(d.Words, word), append(d.Tokens, Token{
			Start: text.Tokens[i].Start, End: text.Tokens[i].End, Kind: w.Kind, Case: w.Case,
			Frequency: max(w.Frequency, w.PostFrequency), Capitalised: w.Capitalised, PostCapitalised: w.PostCapitalised,
			flags: flagIf(text.Opens(i), opensFlag) | flagIf(w.Plain && word.Hash == w.Hash, plainFlag),
		})
	}
	for _, phrase := range text.Phrases {
		d.Tokens[phrase.Start].flags |= 1 << phrase.Len
	}
	if at, cut := cutWord(text); cut {
		d.exclude(Run{at, 1})
	}
}

// cutWord finds a word that the post's closing "…" seems to cut short.
func cutWord(text *feature.Post) (at int, cut bool) {
	const commonWord = 2e-5 // a word this common is more likely whole than the start of another
	last := len(text.Tokens) - 1
	for last > 0 && text.Tokens[last].Kind == token.Link {
		last--
	}
	if last < 1 || text.Tokens[last].Gap != token.Touching || text.Words[last-1].Probability() > commonWord {
		return 0, false
	}
	return last - 1, strings.HasPrefix(text.Tokens[last].In(text.Text), "…")
}

// addStickiness lists the known phrases that the segmenter may use, and gives them and the words
// the stickiness that they have by the lexicon alone.
func (d *draft) addStickiness(segmenter segment.Method) {
	d.entries = d.entries[:0]
	for _, w := range d.text.Words {
		d.entries = append(d.entries, w.Entry)
	}
	for _, phrase := range d.text.Phrases {
		if d.canBeSegment(Run{phrase.Start, phrase.Len}) {
			d.Known = append(d.Known, segment.Known{Start: int32(phrase.Start), Len: uint8(phrase.Len)})
			d.entries = append(d.entries, phrase.Entry)
		}
	}
	segmenter.Weigh(segment.Post{Words: d.Words, Known: d.Known}, d.entries[:len(d.Words)], d.entries[len(d.Words):])
}
