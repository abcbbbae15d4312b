// Package lexicon is HybridSeg's global context: how common words and phrases are, how often
// Wikipedia links and capitalises them, their clusters, and the gazetteers that list them.
//
// A Builder writes the file once. A Lexicon reads it in place, so opening one costs only a checksum.
package lexicon

import "hybridseg/internal/envelope"

// MaxWords is the length of the longest phrase.
const MaxWords = 5

var format = envelope.Format{Name: "lexicon", Magic: "HSEG-LEX", Version: 1}

// A Lexicon is safe for concurrent use.
type Lexicon struct {
	words, phrases table
	splitter       *Splitter
	checksum       uint32
}

// Open reads a lexicon file, which must not change afterwards.
func Open(file []byte) (*Lexicon, error) {
	body, checksum, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	words, body, wordsFit := cutTable(body, wordSize)
	phrases, body, phrasesFit := cutTable(body, entrySize)
	splitter, _, splitterFits := cutSplitter(body)
	if !wordsFit || !phrasesFit || !splitterFits {
		return nil, format.Damaged()
	}
	return &Lexicon{words, phrases, splitter, checksum}, nil
}

// Checksum tells lexicons apart.
func (l *Lexicon) Checksum() uint32 { return l.checksum }

// Word looks up a single word.
func (l *Lexicon) Word(h Hash) Word {
	if record := l.words.find(h); record != nil {
		return readWord(record)
	}
	return Word{}
}

// Phrase looks up a phrase of two or more words.
func (l *Lexicon) Phrase(h Hash) Entry {
	if record := l.phrases.find(h); record != nil {
		return readEntry(record)
	}
	return Entry{}
}

// Find looks up a word or a phrase by its keys.
func (l *Lexicon) Find(keys []string) Entry {
	if len(keys) == 1 {
		return l.Word(HashWord(keys[0])).Entry
	}
	return l.Phrase(HashWords(keys))
}
