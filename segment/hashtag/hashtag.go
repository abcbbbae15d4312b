// Package hashtag splits a hashtag into its words, by a beam search over a log-linear model.
//
// The model's weights are stored in the lexicon whose words they describe.
package hashtag

import (
	"strings"
	"sync"

	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Splitter is safe for concurrent use.
type Splitter struct {
	lexicon *lexicon.Lexicon
	model   *model
}

// NewSplitter returns the splitter of a lexicon. If the lexicon holds no weights, it prefers few and
// common words.
func NewSplitter(lex *lexicon.Lexicon) *Splitter {
	if stored := lex.HashtagModel(); stored != nil {
		return &Splitter{lex, decodeModel(stored)}
	}
	return &Splitter{lex, untrained()}
}

var searches = sync.Pool{New: func() any { return &search{} }}

// Split returns the keys of the words in a hashtag, given with or without its sign.
func (sp *Splitter) Split(hashtag string) []string {
	s := searches.Get().(*search)
	defer searches.Put(s)
	var keys []string
	for part := range strings.FieldsFuncSeq(hashtag, func(r rune) bool { return r == '_' || r == '#' || r == '＃' }) {
		if !s.read(sp.lexicon, sp.model, part) {
			keys = append(keys, token.Fold(part))
			continue
		}
		s.run(beamWidth)
		start := 0
		for _, end := range s.ends(0) {
			keys, start = append(keys, s.key[start:end]), end
		}
	}
	return keys
}
