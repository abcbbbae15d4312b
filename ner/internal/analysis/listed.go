package analysis

import (
	"fmt"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/entitytype"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A ListedName is an entry of a user's own list.
type ListedName struct {
	Name    string
	Type    entitytype.ID
	Aliases []string
}

// A Listing is a place where a post has one of the user's names.
type Listing struct {
	Run
	Name int // index into those that NewNameList was given
}

// A NameList finds a user's names, in any case and as hashtags.
type NameList struct {
	spellings map[lexicon.Hash]int
	prefixes  map[lexicon.Hash]bool // each spelling's first word, first two and so on
	hashtags  map[lexicon.Hash]int  // by namekey.Hash
}

// NewNameList returns an error if a spelling can be no name, or is listed for two.
func NewNameList(names []ListedName, reader *feature.Reader) (*NameList, error) {
	l := &NameList{map[lexicon.Hash]int{}, map[lexicon.Hash]bool{}, map[lexicon.Hash]int{}}
	var text feature.Post
	for i, name := range names {
		for _, spelling := range append([]string{name.Name}, name.Aliases...) {
			reader.Read(&text, spelling)
			var h lexicon.Hash
			for _, w := range text.Words {
				for part := range listedParts(w) {
					h = h.Then(part)
					l.prefixes[h] = true
				}
			}
			if other, seen := l.spellings[h]; seen && namekey.Of(names[other].Name) != namekey.Of(name.Name) {
				return nil, fmt.Errorf("%q is listed both for %q and for %q", spelling, names[other].Name, name.Name)
			}
			if h == 0 || slices.ContainsFunc(text.Words, isAddress) {
				return nil, fmt.Errorf("%q cannot be a name: it is empty, or holds a handle or a link", spelling)
			}
			l.spellings[h], l.hashtags[namekey.Hash(namekey.Of(spelling))] = i, i
		}
	}
	return l, nil
}

func isAddress(w *feature.Word) bool { return w.Kind == token.Handle || w.Kind == token.Link }

// listedParts yields a word in the smallest pieces that any language cuts it into, so that a name is
// found however its post was cut. It keeps a hashtag from passing for a word of a longer name.
func listedParts(w *feature.Word) iter.Seq[lexicon.Hash] {
	return func(yield func(lexicon.Hash) bool) {
		if w.Kind == token.Hashtag {
			yield(w.Hash ^ HashtagSalt)
			return
		}
		start := 0
		for at, r := range w.Key {
			end := at + utf8.RuneLen(r)
			if end < len(w.Key) && (r == '\'' || r == 'ー' || r >= '々' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)) {
				if !yield(lexicon.HashWord(w.Key[start:end])) {
					return
				}
				start = end
			}
		}
		yield(lexicon.HashWord(w.Key[start:]))
	}
}

// find records the longest listed names in a post, and takes them from the segmenter.
func (l *NameList) find(p *Post, text *feature.Post) {
	for start := 0; start < len(text.Words) && len(l.spellings) > 0; start++ {
		if found := l.longestAt(text, start); found.Len > 0 && !p.insideLongerName(found.Run) {
			p.Listings = append(p.Listings, found)
			p.exclude(found.Run)
			start = found.End() - 1
		}
	}
}

func (l *NameList) longestAt(text *feature.Post, start int) (found Listing) {
	if w := text.Words[start]; w.Kind == token.Hashtag {
		if name, listed := l.hashtags[namekey.Hash(w.Key)]; listed {
			found = Listing{Run{start, 1}, name}
		}
	}
	var h lexicon.Hash
	for i, w := range text.Words[start:] {
		for part := range listedParts(w) {
			h = h.Then(part)
		}
		if !l.prefixes[h] {
			break
		}
		if name, listed := l.spellings[h]; listed {
			found = Listing{Run{start, i + 1}, name}
		}
	}
	return found
}

// insideLongerName reports whether the tagger is sure of a known name around a run, as of
// "Manchester City" when the user lists "Manchester".
func (p *Post) insideLongerName(r Run) bool {
	const sure Probability = 179 // 0.7
	for length := r.Len + 1; length <= lexicon.MaxWords; length++ {
		for start := max(0, r.End()-length); start <= r.Start; start++ {
			if p.Tokens[start].StartsKnown(length) && p.Guesses.On(Run{start, length}).Total() >= sure {
				return true
			}
		}
	}
	return false
}
