// Package feature describes tokens to a tagger.
//
// Most features depend on one word and its distance from the token. A Reader sums their weights
// once for each spelling that it meets, so tagging a known word is five additions.
package feature

import (
	"math/bits"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"hybridseg/internal/vec"
	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Case is how a word is capitalised.
type Case uint8

// The cases. Mixed is "iPhone"; "McDonald" is Capitalised.
const (
	Caseless Case = iota
	Lower
	Capitalised
	Upper
	Mixed
)

// A Word is what is known of a spelling, wherever it stands. It never changes.
type Word struct {
	id uint64 // a hash of spelling and Kind
	lexicon.Word
	Kind      token.Kind
	Case      Case
	prior     typePrior
	known     lexicon.KnownType
	Key       string       // folded and unstretched; a hashtag's words are joined by spaces
	Hash      lexicon.Hash // of the word, or of the phrase that a hashtag spells
	Initial   rune         // of Key, whose bytes are a trip to memory away
	Plain     bool         // Hash is lexicon.HashLowered of its spelling
	parts     uint8        // words in a hashtag, up to mostParts; otherwise 1
	closes    bool         // any word after it might be capitalised
	hasPriors bool         // the reader has type priors
	shape     uint64

	// What it adds to scores by the reader's model, for each offset. The whole Word fills four lines of the cache.
	summed   sync.Once
	sums     [offsets * vec.Block]int16
	wideSums *tagger.Scores // in place of those, for a model with more labels
}

const mostParts = 5

// isUnspaced reports whether a word is in a script of Japanese, where a space before it says much.
func (w *Word) isUnspaced() bool { return 'ぁ' <= w.Initial && w.Initial <= '鿿' }

// Reach is how many tokens to each side of it a word is seen from.
const Reach = 2

func (r *Reader) describe(id uint64, spelling string, kind token.Kind) *Word {
	lex := r.lexicon
	w := &Word{id: id, Kind: kind, Case: CaseOf(spelling), shape: shapeOf(spelling)}
	w.closes = !kind.InPhrase() && (kind != token.Punct || !strings.ContainsAny(spelling, ",/;"))
	var keys []string
	switch kind {
	case token.Hashtag:
		keys = r.splitHashtag(id, spelling)
	case token.Word:
		keys = []string{lex.Unstretch(token.Key(spelling, kind))}
	default:
		keys = []string{token.Key(spelling, kind)}
	}
	w.Key, w.Hash, w.parts = strings.Join(keys, " "), lexicon.HashWords(keys), uint8(min(len(keys), mostParts))
	w.Plain = w.Hash == lexicon.HashLowered(spelling)
	w.Initial, _ = utf8.DecodeRuneInString(w.Key)
	if w.hasPriors = r.priors != nil; w.hasPriors && len(keys) == 1 {
		w.prior = typePriorOf(r.priors, w.Hash)
	}
	if w.known = r.names.TypeOfName(w.Hash); len(keys) == 1 {
		w.Word = r.lookUp(w.Hash)
	} else {
		w.Entry = lex.Phrase(w.Hash)
	}
	return w
}

// CaseOf returns the case of a spelling.
func CaseOf(spelling string) Case {
	var upper, lower int
	firstUpper := false
	for _, r := range spelling {
		if unicode.IsUpper(r) {
			firstUpper = firstUpper || upper+lower == 0
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	switch {
	case upper+lower == 0:
		return Caseless
	case upper == 0:
		return Lower
	case lower == 0 && upper > 1:
		return Upper
	case firstUpper:
		return Capitalised
	}
	return Mixed
}

// shapeOf packs the first few runs of capitals, small letters, digits and signs.
func shapeOf(spelling string) (shape uint64) {
	for _, r := range spelling {
		class := byte('.')
		switch {
		case unicode.IsUpper(r):
			class = 'X'
		case unicode.IsLower(r):
			class = 'x'
		case unicode.IsDigit(r):
			class = '0'
		case 'ぁ' <= r && r <= 'ゖ':
			class = 'h'
		case 'ァ' <= r && r <= 'ー':
			class = 'k'
		case unicode.IsLetter(r) || unicode.IsMark(r):
			class = 'l'
		case r < unicode.MaxASCII:
			class = byte(r)
		}
		if byte(shape) != class && shape < 1<<32 {
			shape = shape<<8 | uint64(class)
		}
	}
	return shape
}

// Features are hashes of a template, an offset and a value, so models depend on these numbers.
const (
	bias = iota
	identity
	casedIdentity
	shape
	prefix
	suffix
	length
	cluster
	listed
	listedCased
	wikiCapitals
	postCapitals
	allCapitals
	frequency
	keyphraseness
	partOf
	english
	hashtagPart
	styledCase
	styledCapitals
	casePattern
	inPhrase
	inList
	pair
	gap
	source
	topic
	pairBeside
	pairBesideRun
	runPlace
	runWord
	runCluster
	bridge
	ownPair
	clusterPair
	priorOfName
	priorOfType
	priorOfEachType
	runPriorOfType
	knownType
)

func hash(template, offset int, value uint64) tagger.Feature {
	h := (value ^ uint64(template)<<56 ^ uint64(offset+Reach)<<52) * 0x9e3779b97f4a7c15
	h = (h ^ h>>31) * 0xd6e8feb86659fd93
	return tagger.Feature(h>>32 | 1)
}

// Source returns features that only the posts of one corpus get in training. They absorb its
// conventions, such as whether hashtags are labelled, and leave the shared weights general.
func Source(corpus int, w *Word) tagger.Feature {
	value := uint64(corpus) << 8
	if w.Kind == token.Hashtag {
		value++
	}
	return hash(source, 0, value)
}

// appendFeatures appends what w tells a token from which it is offset tokens away.
func (w *Word) appendFeatures(features []tagger.Feature, offset int) []tagger.Feature {
	add := func(template int, value uint64) { features = append(features, hash(template, offset, value)) }
	form := uint64(w.Case)<<4 | uint64(w.Kind)
	cased := func(value uint64) uint64 { return value<<8 | form }
	addPath := func(clustering int, depths ...int) {
		for _, depth := range depths {
			add(cluster, w.Clusters[clustering].Prefix(depth)<<8|uint64(depth<<1|clustering))
		}
	}

	add(identity, uint64(w.Hash))
	add(shape, w.shape<<4|uint64(w.Kind))
	if !w.Kind.InPhrase() && w.Kind != token.Hashtag {
		return features
	}
	if offset == -Reach || offset == Reach {
		addPath(0, 6, 15)
		return features
	}
	if w.hasPriors {
		features = w.prior.appendFeatures(features, offset, form)
	}
	addPath(0, 4, 7, 10, 15)
	addPath(1, 8, 15)
	add(wikiCapitals, cased(uint64(w.Capitalised+2)/3))
	add(partOf, cased(uint64(w.PartOf)))
	lists := w.Lists
	if offset != 0 {
		lists &= lexicon.FirstName | lexicon.LastName | lexicon.Location
	}
	for ; lists != 0; lists &= lists - 1 {
		list := uint64(bits.TrailingZeros16(uint16(lists)))
		add(listedCased, cased(list))
		if offset == 0 {
			add(listed, list<<4|uint64(w.Capitalised+3)/4)
		}
	}
	if offset != 0 {
		return features
	}

	add(bias, 0)
	if w.known != 0 {
		add(knownType, uint64(w.known))
		add(knownType, cased(uint64(w.known)<<1|uint64(min(w.Clusters[0], 1)))) // one with no cluster is new
	}
	add(listed, 1<<32|uint64(w.Lists&^(lexicon.Title|lexicon.Popular)))
	add(casedIdentity, cased(uint64(w.Hash)))
	add(wikiCapitals, 1<<32|uint64(w.Capitalised)<<8|uint64(w.Frequency/16))
	add(postCapitals, cased(uint64(w.PostCapitalised+1)/2))
	add(postCapitals, 1<<32|uint64(w.PostCapitalised+2)/3<<8|uint64(w.Capitalised+2)/3)
	add(allCapitals, cased(uint64(w.AllCapitals+3)/4))
	add(frequency, cased(uint64(w.Frequency/10)<<8|uint64(w.PostFrequency/12)))
	add(keyphraseness, cased(uint64(w.Keyphraseness)))
	add(english, uint64(int(w.English)+128)/8)
	letters := utf8.RuneCountInString(w.Key)
	add(length, cased(uint64(min(letters, 12))))
	for n, head, tail := 1, 0, len(w.Key); n <= 4 && n < letters; n++ {
		_, first := utf8.DecodeRuneInString(w.Key[head:])
		_, last := utf8.DecodeLastRuneInString(w.Key[:tail])
		head, tail = head+first, tail-last
		add(suffix, uint64(lexicon.HashWord(w.Key[tail:])))
		add(prefix, uint64(lexicon.HashWord(w.Key[:head])))
	}
	if w.parts > 1 {
		add(hashtagPart, uint64(w.parts))
		add(hashtagPart, uint64(lexicon.HashWord(w.Key[:strings.IndexByte(w.Key, ' ')])))
		add(hashtagPart, 1+uint64(lexicon.HashWord(w.Key[strings.LastIndexByte(w.Key, ' ')+1:])))
	}
	return features
}
