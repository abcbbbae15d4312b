// Package lexicon is HybridSeg's global context: how common words and phrases are, how often
// Wikipedia links and capitalises them, their clusters, and the gazetteers that list them.
//
// A Builder writes the file once. A Lexicon reads it in place, so opening one costs only a checksum.
package lexicon

import (
	"cmp"

	"hybridseg/internal/envelope"
)

// MaxWords is the length of the longest phrase.
const MaxWords = 5

var format = envelope.Format{Name: "lexicon", Magic: "HSEG-LEX", Version: 1}

// A Lexicon is safe for concurrent use. A nil one can be looked up in, and knows nothing.
type Lexicon struct {
	words, phrases table
	splitter       *Splitter
	under          *Lexicon // the next layer, or nil
	body           []byte
	checksum       uint32
}

// Open reads a lexicon file, which must not change afterwards.
func Open(file []byte) (*Lexicon, error) {
	body, checksum, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	l := openLayers(body, MaxLayers)
	if l == nil {
		return nil, format.Damaged()
	}
	l.checksum = checksum
	return l, nil
}

// openLayers returns nil if body is not between one and most whole layers.
func openLayers(body []byte, most int) *Lexicon {
	words, rest, wordsFit := cutTable(body, wordSize)
	phrases, rest, phrasesFit := cutTable(rest, entrySize)
	splitter, rest, splitterFits := cutSplitter(rest)
	if !wordsFit || !phrasesFit || !splitterFits || most == 0 {
		return nil
	}
	l := &Lexicon{words: words, phrases: phrases, splitter: splitter, body: body}
	if len(rest) > 0 {
		if l.under = openLayers(rest, most-1); l.under == nil {
			return nil
		}
		l.splitter = cmp.Or(splitter, l.under.splitter)
	} else if splitter == nil {
		l.splitter = untrained()
	}
	return l
}

// Checksum tells lexicons apart.
func (l *Lexicon) Checksum() uint32 { return l.checksum }

// Size returns the bytes that the lexicon takes in memory.
func (l *Lexicon) Size() int { return len(l.body) }

// Word looks up a single word.
func (l *Lexicon) Word(h Hash) Word {
	for ; l != nil; l = l.under {
		if record := l.words.find(h); record != nil {
			return readWord(record)
		}
	}
	return Word{}
}

// Phrase looks up a phrase of two or more words.
func (l *Lexicon) Phrase(h Hash) Entry {
	for ; l != nil; l = l.under {
		if record := l.phrases.find(h); record != nil {
			return readEntry(record)
		}
	}
	return Entry{}
}

// PrefetchWords says that some words will soon be looked up.
func (l *Lexicon) PrefetchWords(hashes []Hash) {
	if l != nil {
		l.words.prefetch(hashes)
	}
}

// PrefetchPhrases says so of some phrases.
func (l *Lexicon) PrefetchPhrases(hashes []Hash) {
	if l != nil {
		l.phrases.prefetch(hashes)
	}
}

// Find looks up a word or a phrase by its keys.
func (l *Lexicon) Find(keys []string) Entry { return l.Entry(HashWords(keys), len(keys)) }

// Entry looks up a word or a phrase of so many words.
func (l *Lexicon) Entry(h Hash, words int) Entry {
	if words == 1 {
		return l.Word(h).Entry
	}
	return l.Phrase(h)
}
