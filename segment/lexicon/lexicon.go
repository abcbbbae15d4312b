// Package lexicon is HybridSeg's global context: how common words and phrases are, how often
// Wikipedia links and capitalises them, their clusters, and the gazetteers that list them.
//
// A Builder writes the file once. A Lexicon reads it in place, so opening one costs only a checksum.
package lexicon

import (
	"cmp"
	"encoding/binary"

	"hybridseg/internal/envelope"
)

// MaxWords is the length of the longest phrase.
const MaxWords = 5

var format = envelope.Format{Name: "lexicon", Magic: "HSEG-LEX", Version: 1}

// A Lexicon is safe for concurrent use. A nil one can be looked up in, and knows nothing.
type Lexicon struct {
	words, phrases table
	hashtagModel   []byte
	under          *Lexicon // the next layer, or nil
	unaware        bool     // it was built without the next layer, whose phrases it must not hide
	body           []byte
	checksum       uint32
}

// Open reads a lexicon file, which must not change afterwards.
func Open(file []byte) (*Lexicon, error) {
	body, checksum, err := format.Open(file)
	if err != nil {
		return nil, err
	}
	l := openLayers(body, maxLayers)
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
	hashtagModel, rest, modelFits := cutHashtagModel(rest)
	if !wordsFit || !phrasesFit || !modelFits || most == 0 {
		return nil
	}
	l := &Lexicon{words: words, phrases: phrases, hashtagModel: hashtagModel, body: body}
	if len(rest) > 0 {
		if l.under = openLayers(rest, most-1); l.under == nil {
			return nil
		}
	}
	return l
}

// cutHashtagModel takes a hashtag model, or nil for none, from the front of data.
func cutHashtagModel(data []byte) (model, rest []byte, ok bool) {
	const modelSize = 153024
	if len(data) < 4 {
		return nil, nil, len(data) == 0
	}
	switch size, data := binary.LittleEndian.Uint32(data), data[4:]; {
	case size == 0:
		return nil, data, true
	case size == modelSize && len(data) >= modelSize:
		return data[:modelSize], data[modelSize:], true
	}
	return nil, nil, false
}

// HashtagModel returns the weights that package hashtag splits by, or nil. The caller must not change them.
func (l *Lexicon) HashtagModel() []byte {
	for ; l != nil; l = l.under {
		if l.hashtagModel != nil {
			return l.hashtagModel
		}
	}
	return nil
}

// Over returns a lexicon that asks under for whatever the top layer of l lacks. That layer must have been
// built on the lowest one of under.
func (l *Lexicon) Over(under *Lexicon) *Lexicon {
	top := *l
	top.under, top.unaware = under, under != nil && under.under != nil
	return &top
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
			if l.unaware {
				return readEntry(record).with(l.under.Phrase(h))
			}
			return readEntry(record)
		}
	}
	return Entry{}
}

// with joins what two layers know of a phrase.
func (e Entry) with(other Entry) Entry {
	e.Frequency, e.Lists, e.Continues = max(e.Frequency, other.Frequency), e.Lists|other.Lists, e.Continues || other.Continues
	e.Keyphraseness, e.Capitalised = cmp.Or(other.Keyphraseness, e.Keyphraseness), cmp.Or(e.Capitalised, other.Capitalised)
	return e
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
