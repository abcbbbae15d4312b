package mention

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/internal/intern"
	"hybridseg/internal/wire"
	"hybridseg/ner/internal/analysis"
	"hybridseg/ner/internal/namekey"
	"hybridseg/ner/value"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// Phrases are what some texts say beside their names.
type Phrases struct {
	Hashes []lexicon.Hash // for each spelling, of its letters: "hat trick", "hattrick" and #HatTrick have the same
	Used   []int32        // the numbers of spellings, text after text; a text may repeat one
	Ends   []int32        // for each text, where its part of Used ends

	// A busy window has millions of spellings and reads few, so they are kept as bytes.
	packed []byte
	starts []int32 // in packed
}

// Spelling returns the one with a number.
func (p *Phrases) Spelling(number int32) Phrase {
	r := wire.NewReader(p.packed[p.starts[number]:])
	phrase := Phrase{Key: r.Text(), Text: r.Text()}
	r.Flags(&phrase.Hashtag)
	phrase.Text = cmp.Or(phrase.Text, phrase.Key)
	return phrase
}

func (p *Phrases) add(phrase Phrase) {
	p.Hashes, p.starts = append(p.Hashes, namekey.Hash(phrase.Key)), append(p.starts, int32(len(p.packed)))
	if phrase.Text == phrase.Key {
		phrase.Text = ""
	}
	p.packed = wire.AppendFlags(wire.AppendSized(wire.AppendSized(p.packed, phrase.Key), phrase.Text), phrase.Hashtag)
}

// Of returns a text's part of Used.
func (p *Phrases) Of(text int32) []int32 {
	switch {
	case len(p.Ends) == 0:
		return nil
	case text == 0:
		return p.Used[:p.Ends[0]]
	}
	return p.Used[p.Ends[text-1]:p.Ends[text]]
}

// A Phrase is a spelling of a segment, a word of one or a hashtag, that is no name and could say something.
type Phrase struct {
	Key     string // its words, folded and unstretched, with spaces between
	Text    string // as it was written, unless it was stretched
	Hashtag bool
}

const (
	longestPhrase = 80 // bytes
	shortestWord  = 3  // bytes
	// The commonest words of every language are short, so length stands in for a list that we lack.
	shortestForeignWord = 5 // letters
)

// FindPhrases fills Phrases from the window that was summarised. A segment's words count beside it,
// since they are there however another window splits them.
func (s *Summary) FindPhrases(w *Window) {
	f := phraseFinder{Window: w, numbers: intern.New(2 * len(w.Posts))}
	f.found = Phrases{Used: make([]int32, 0, 6*len(w.Posts)), Ends: make([]int32, len(w.Posts))}
	for i := range w.Posts {
		post, names := &w.Posts[i], s.Occurrences[i]
		f.empty = w.functionWordsOf(post)
		for _, segment := range w.Segments(post) {
			span := post.Span(RunOf(segment))
			for len(names) > 0 && int(names[0].End) <= span.Start {
				names = names[1:]
			}
			if len(names) == 0 || int(names[0].Start) >= span.End {
				f.addSegment(post, RunOf(segment))
			}
		}
		f.found.Ends[i] = int32(len(f.found.Used))
	}
	s.Phrases = Phrases{slices.Clone(f.found.Hashes), slices.Clone(f.found.Used), f.found.Ends, slices.Clone(f.found.packed), slices.Clone(f.found.starts)} // with no room to spare
}

type phraseFinder struct {
	*Window
	found   Phrases
	empty   *functionWords // of the present post
	numbers intern.Table   // by spelling
}

// addSegment adds a segment's telling words, and the segment from the first of them to the last.
// A number before them stays, as in "5 goals".
func (f *phraseFinder) addSegment(post *Post, segment analysis.Run) {
	start, end := segment.End(), 0
	for i := segment.Start; i < segment.End(); i++ {
		if f.tells(post, i) {
			f.add(post, analysis.Run{Start: i, Len: 1})
			start, end = min(start, i), i+1
		} else if post.Tokens[i].Kind == token.Number {
			start = min(start, i)
		}
	}
	if end-start > 1 {
		f.add(post, analysis.Run{Start: start, Len: end - start})
	}
}

// tells reports whether a token could say what a post is about.
func (f *phraseFinder) tells(post *Post, i int) bool {
	t := &post.Tokens[i]
	if t.Kind != token.Word || t.End-t.Start < shortestWord {
		return t.Kind == token.Hashtag
	}
	if f.empty.has(post, i) {
		return false
	}
	if text := post.Text[t.Start:t.End]; post.Foreign && utf8.RuneCountInString(text) < shortestForeignWord {
		first, _ := utf8.DecodeRuneInString(text)
		return unicode.In(first, unicode.Han, unicode.Hangul, unicode.Katakana)
	}
	return !slices.ContainsFunc(post.Values, func(v value.Value) bool {
		return v.Start <= int(t.Start) && int(t.End) <= v.End && (v.Type == value.Date || v.Type == value.Time)
	})
}

func (f *phraseFinder) add(post *Post, run analysis.Run) {
	c := Candidate{Post: post, Run: run}
	if len(post.TextOf(run)) > longestPhrase {
		return
	}
	hash := uint64(c.spellingHash())
	number, known := f.numbers.Find(hash)
	if !known {
		number = f.numbers.Add(hash)
		f.found.add(phraseOf(f.Lexicon, &c))
	}
	f.found.Used = append(f.found.Used, number)
}

func phraseOf(lex *lexicon.Lexicon, c *Candidate) Phrase {
	p := Phrase{Text: c.Post.TextOf(c.Run), Hashtag: c.isHashtag()}
	if c.Len == 1 && !p.Hashtag && lexicon.HashWord(p.Text) == c.Post.Words[c.Start].Hash { // most are their own key
		p.Key = p.Text
	} else {
		p.Key = strings.Join(c.keys(lex), " ")
	}
	if stretched := token.Shorten(p.Text, 2) != p.Text; stretched && !p.Hashtag {
		p.Text = p.Key
	}
	return p
}
