package subtype

import (
	"math/bits"
	"strings"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
)

// A Profile is an entity with its mentions pooled: a document, to the topic model.
type Profile struct {
	Name    string
	Type    string
	Words   []lexicon.Hash // of its name; at least one
	Context []lexicon.Hash // the words around its mentions
}

// Reach is how many tokens to each side of a mention are its context.
const Reach = 3

// Before marks the token that stands right before a mention, where "at" or "vs" says most.
func Before(word lexicon.Hash) lexicon.Hash { return word ^ 0x9ae16a3b2f90404f }

// Features are hashes of a template and a value, so the shipped file depends on these numbers.
const (
	contextWord = iota
	nameWord
	wholeName
	lastWord
	listed
	listedAlone
	listSet
	partOf
	cluster
	form
	suffix
	fame
	entityType
	typedList
	sense
)

func (p *Profile) hash() (h lexicon.Hash) {
	for _, word := range p.Words {
		h = h.Then(word)
	}
	return h
}

func (p *Profile) entry(lex *lexicon.Lexicon) lexicon.Entry {
	if len(p.Words) == 1 {
		return lex.Word(p.Words[0]).Entry
	}
	return lex.Phrase(p.hash())
}

// appendTerms appends the words of the document.
func (p *Profile) appendTerms(terms []tagger.Feature) []tagger.Feature {
	for _, word := range p.Words {
		terms = append(terms, tagger.FeatureOf(nameWord, uint64(word)))
	}
	for _, word := range p.Context {
		terms = append(terms, tagger.FeatureOf(contextWord, uint64(word)))
	}
	return terms
}

// appendFeatures appends what the classifier sees: the name, without its context.
func (p *Profile) appendFeatures(features []tagger.Feature, lex *lexicon.Lexicon) []tagger.Feature {
	const mostWords = 6
	add := func(template int, value uint64) { features = append(features, tagger.FeatureOf(template, value)) }
	entry, several := p.entry(lex), uint64(min(len(p.Words)-1, 1))
	kind := uint64(lexicon.HashWord(p.Type)) << 16
	add(entityType, kind)
	add(form, uint64(min(len(p.Words), 4)))
	if p.Name == strings.ToUpper(p.Name) {
		add(form, 1<<8|uint64(min(len(p.Name), 6)))
	}
	add(fame, uint64(entry.Capitalised+3)/4<<8|uint64(entry.Frequency/16)<<1|several)
	typed := entry.Lists & lexicon.Typed
	add(listSet, uint64(typed))
	for lists := entry.Lists; lists != 0; lists &= lists - 1 {
		list := uint64(bits.TrailingZeros16(uint16(lists)))
		add(listed, list)
		add(typedList, kind|list<<1|several)
		add(listedAlone, list<<8|uint64(min(bits.OnesCount16(uint16(typed)), 3))<<1|several)
	}
	words := p.Words[max(0, len(p.Words)-mostWords):]
	for i, h := range words {
		word, place := lex.Word(h), several
		if i < len(words)-1 {
			place = 2
		}
		add(nameWord, uint64(h))
		add(partOf, uint64(word.PartOf)<<2|place)
		for clustering, path := range word.Clusters {
			add(cluster, uint64(path)<<8|uint64(clustering)<<2|place/2)
			add(cluster, uint64(path>>max(0, bits.Len16(uint16(path))-10))<<8|1<<4|uint64(clustering)<<2|place/2)
		}
	}
	add(lastWord, uint64(words[len(words)-1]))
	add(suffix, uint64(p.Name[len(p.Name)-1]|0x20))
	return features
}
