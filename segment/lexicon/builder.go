package lexicon

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"
)

// A Builder gathers a lexicon in memory.
type Builder struct {
	words   map[string]*Word
	phrases map[Hash]*Entry

	HashtagModel []byte // from hashtag.Train; or nil
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder {
	return &Builder{words: map[string]*Word{}, phrases: map[Hash]*Entry{}}
}

// Word returns a word's record for the caller to fill, adding it if it is new.
func (b *Builder) Word(key string) *Word { return obtain(b.words, key) }

// Has reports whether the word has been added.
func (b *Builder) Has(key string) bool { return b.words[key] != nil }

// Words yields the words added so far, in no order.
func (b *Builder) Words() iter.Seq2[string, *Word] { return maps.All(b.words) }

// Entry is Word for a phrase of 1 to MaxWords keys.
func (b *Builder) Entry(keys []string) *Entry {
	entry, h := &b.Word(keys[0]).Entry, HashWord(keys[0])
	for _, key := range keys[1:] {
		entry.Continues = true
		h = h.Then(HashWord(key))
		entry = obtain(b.phrases, h)
	}
	return entry
}

// Bytes returns the lexicon file, which does not depend on the order of additions.
func (b *Builder) Bytes() []byte {
	words := make(map[Hash]*Word, len(b.words))
	for key, w := range b.words {
		words[HashWord(key)] = w
	}
	var file bytes.Buffer
	_ = Layer{Words: inOrder(words), Phrases: inOrder(b.phrases), HashtagModel: b.HashtagModel}.Write(&file) // memory cannot fail
	return file.Bytes()
}

func inOrder[R any](records map[Hash]*R) iter.Seq2[Hash, R] {
	type keyed struct {
		hash   Hash
		record R
	}
	sorted := make([]keyed, 0, len(records))
	for h, r := range records {
		sorted = append(sorted, keyed{h, *r})
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.hash, b.hash) })
	return func(yield func(Hash, R) bool) {
		for _, k := range sorted {
			if !yield(k.hash, k.record) {
				return
			}
		}
	}
}

func obtain[K comparable, T any](records map[K]*T, key K) *T {
	record := records[key]
	if record == nil {
		record = new(T)
		records[key] = record
	}
	return record
}
