// Package analysis does all that depends on one post alone: its tokens, the tagger's guesses, the
// weak recognisers' votes, the user's names and the values.
//
// An Analyzer makes a Post, and keeps it in one form, Stored, in memory as in Redis. A Decoder
// lays it out again while a window is recognised.
package analysis

import (
	"sort"

	"hybridseg/ner/feature"
	"hybridseg/ner/value"
	"hybridseg/segment"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Post is all that can be known of a text without its window.
type Post struct {
	Text          string
	Wording       lexicon.Hash // the same for posts that differ only in case, punctuation, links and handles
	Style         feature.Style
	Language      string // a code; empty if it could not be told
	Foreign       bool   // no tagger of the pipeline knows its language
	SmallTagger   bool   // its tagger learned from few posts: it is a user's, or that of a language with no lexicon
	OtherLanguage bool   // its tagger is one that is shipped for another language than English

	Tokens   []Token
	Words    []segment.Word  // one for each token
	Known    []segment.Known // the lexicon's phrases that can be segments
	Hashtags []Hashtag
	Guesses  Guesses
	Votes    []segment.Vote
	Listings []Listing
	Values   []value.Value
}

// A Token is a piece of the text, with what a window needs to know of it.
type Token struct {
	Start, End int32 // in bytes
	Kind       token.Kind
	Case       feature.Case
	InName     Probability // the sum of the guesses that hold it; set by a Decoder

	Frequency                    lexicon.Frequency
	Capitalised, PostCapitalised lexicon.Share // in Wikipedia, and in posts

	flags uint8 // as in the stored form, which keeps a Token to 16 bytes
}

// Opens reports whether the token starts a sentence.
func (t *Token) Opens() bool { return t.flags&opensFlag != 0 }

// IsNoun is known only if the Analyzer has Nouns.
func (t *Token) IsNoun() bool { return t.flags&nounFlag != 0 }

// StartsKnown reports whether the lexicon has the phrase of so many words that starts here.
func (t *Token) StartsKnown(words int) bool { return t.flags&knownBits>>words&1 != 0 }

// StartsKnownLonger reports whether it has one of more words.
func (t *Token) StartsKnownLonger(words int) bool { return t.flags&knownBits>>(words+1) != 0 }

// A Hashtag keeps the words that a token was split into, since splitting is slow.
type Hashtag struct {
	Token int
	Key   string // with spaces between the words
}

// HashtagSalt keeps a hashtag, which is one word to the segmenter, apart from the phrase it spells.
const HashtagSalt = 0x5bd1e9955bd1e995

// A Run is some of a post's tokens in a row.
type Run struct{ Start, Len int }

// End returns the index of the token after the run.
func (r Run) End() int { return r.Start + r.Len }

// Overlaps reports whether two runs share a token.
func (r Run) Overlaps(other Run) bool { return r.Start < other.End() && other.Start < r.End() }

// before orders runs by start and then length, as a post's guesses, votes and known phrases are.
func before(start int32, length uint8, r Run) bool {
	return int(start) < r.Start || int(start) == r.Start && int(length) < r.Len
}

// A Span is a piece of a post's text, in bytes, end exclusive.
type Span struct{ Start, End int }

// Span returns where a run is in the text.
func (p *Post) Span(r Run) Span {
	return Span{int(p.Tokens[r.Start].Start), int(p.Tokens[r.End()-1].End)}
}

// TextOf returns a run as it was written.
func (p *Post) TextOf(r Run) string { return p.Text[p.Tokens[r.Start].Start:p.Tokens[r.End()-1].End] }

// Hash identifies the phrase that a run's words make.
func (p *Post) Hash(r Run) lexicon.Hash { return segment.HashOf(p.Words[r.Start:r.End()]) }

// HashtagKey returns the words of a token that is a hashtag.
func (p *Post) HashtagKey(token int) string {
	return p.Hashtags[sort.Search(len(p.Hashtags), func(i int) bool { return p.Hashtags[i].Token >= token })].Key
}

// RepeatsWord reports whether a token is the word before it again, as in the chant "Diego Diego".
func (p *Post) RepeatsWord(i int) bool {
	return 0 < i && i < len(p.Words) && p.Words[i].Hash == p.Words[i-1].Hash
}

// exclude takes tokens out of the segmenter's hands.
func (p *Post) exclude(r Run) {
	for i := r.Start; i < r.End(); i++ {
		p.Words[i] = segment.Word{}
		p.Tokens[i].flags &^= knownBits
	}
	if r.End() < len(p.Words) {
		p.Words[r.End()].Joins = false
	}
}

// canBeSegment reports whether the tokens are joined, and are no chant unless the lexicon has it.
func (p *Post) canBeSegment(r Run) bool {
	words := p.Words[r.Start:r.End()]
	if r.Len > lexicon.MaxWords || words[0].Hash == 0 {
		return false
	}
	known := p.Tokens[r.Start].StartsKnown(r.Len)
	for i, w := range words[1:] {
		if repeated := w.Hash == words[0].Hash || w.Hash == words[i].Hash; !w.Joins || repeated && !known {
			return false
		}
	}
	return true
}
