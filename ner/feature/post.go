package feature

import (
	"math/bits"

	"hybridseg/ner/tagger"
	"hybridseg/segment/lexicon"
	"hybridseg/segment/token"
)

// A Style is how a post uses capitals. Only in a Normal one do they point to names.
type Style uint8

// The styles, judged by the words that are not usually capitalised.
const (
	Normal   Style = iota
	AllLower       // no capital at all
	Headline       // Most Common Words Are Capitalised
	Shouted        // MOST ARE IN CAPITALS
)

// A Phrase is a run of two or more tokens that the lexicon knows.
type Phrase struct {
	lexicon.Entry
	Start, Len int
	known      lexicon.KnownType
}

// A Post is a text as a tagger sees it. Reader.Read reuses its memory.
type Post struct {
	Text    string
	Tokens  []token.Token
	Words   []*Word
	Phrases []Phrase // ordered by start, then length
	Style   Style

	lexicon       *lexicon.Lexicon
	uncut         []token.Token
	ids           []uint64
	hashes        []lexicon.Hash
	scratch       []tagger.Feature
	ends          []int
	scores, topic tagger.Scores
}

// Tokenise sets Text and Tokens, which is as far as a post can be read before its language is known.
func (p *Post) Tokenise(text string) { p.Text, p.Tokens = text, token.Append(p.Tokens[:0], text) }

// Joins reports whether token i can be in one phrase with the token before it.
func (p *Post) Joins(i int) bool {
	t := p.Tokens[i]
	return t.Gap != token.NewLine && t.Kind.InPhrase() && p.Tokens[i-1].Kind.InPhrase()
}

// Opens reports whether token i stands where any word might be capitalised.
func (p *Post) Opens(i int) bool {
	return p.Tokens[i].Gap == token.NewLine || p.Words[i-1].closes
}

// oftenPaired is a frequency from which two words are likely to start a known phrase of three.
var oftenPaired = lexicon.FrequencyOf(3e-5)

// prefetchPhrases lets the look-ups of findPhrases wait for memory together.
func (p *Post) prefetchPhrases() {
	p.hashes = p.hashes[:0]
	for i := 1; i < len(p.Words); i++ {
		if p.Words[i-1].Continues && p.Joins(i) {
			pair := p.Words[i-1].Hash.Then(p.Words[i].Hash)
			p.hashes = append(p.hashes, pair)
			if i+1 < len(p.Words) && p.Words[i].Continues && min(p.Words[i-1].Frequency, p.Words[i].Frequency) > oftenPaired {
				p.hashes = append(p.hashes, pair.Then(p.Words[i+1].Hash))
			}
		}
	}
	p.lexicon.PrefetchPhrases(p.hashes)
}

func (p *Post) findPhrases(names *lexicon.TypePriors) {
	p.Phrases = p.Phrases[:0]
	for start, first := range p.Words {
		h, continues := first.Hash, first.Continues
		for i := start + 1; continues && i < len(p.Words) && i-start < lexicon.MaxWords && p.Joins(i); i++ {
			h = h.Then(p.Words[i].Hash)
			entry := p.lexicon.Phrase(h)
			continues = entry.Continues
			if entry.Known() {
				phrase := Phrase{Entry: entry, Start: start, Len: i - start + 1}
				if entry.Keyphraseness != 0 || entry.Lists != 0 {
					phrase.known = names.TypeOfName(h)
				}
				p.Phrases = append(p.Phrases, phrase)
			}
		}
	}
}

func (p *Post) findStyle() {
	var common [Mixed + 1]int
	capitals := false
	for i, w := range p.Words {
		if w.Kind != token.Word {
			continue
		}
		capitals = capitals || w.Case > Lower
		if w.Capitalised.Or(1) < 0.5 && len(w.Key) > 2 && (w.Case == Upper || !p.Opens(i)) {
			common[w.Case]++
		}
	}
	switch {
	case !capitals:
		p.Style = AllLower
	case common[Upper] > common[Lower]+common[Capitalised]:
		p.Style = Shouted
	case common[Capitalised] > common[Lower]:
		p.Style = Headline
	default:
		p.Style = Normal
	}
}

// edge stands for the tokens beyond both ends of a post.
var edge = &Word{Kind: token.Punct}

func (p *Post) word(i int) *Word {
	if i < 0 || i >= len(p.Words) {
		return edge
	}
	return p.Words[i]
}

// AppendFeatures appends the features of token i, but for the wide ones.
func (p *Post) AppendFeatures(features []tagger.Feature, i int) []tagger.Feature {
	for offset := -Reach; offset <= Reach; offset++ {
		features = p.word(i+offset).appendFeatures(features, offset)
	}
	return p.appendContext(features, i, p.Phrases)
}

// appendContext appends the features of token i that depend on more than one word. phrases
// includes all that cover it.
func (p *Post) appendContext(features []tagger.Feature, i int, phrases []Phrase) []tagger.Feature {
	add := func(template int, value uint64) { features = append(features, hash(template, 0, value)) }
	w := p.Words[i]
	if !w.Kind.InPhrase() && w.Kind != token.Hashtag {
		return features
	}
	form := func(w *Word) uint64 {
		if w.Kind == token.Word {
			return uint64(w.Case)
		}
		return uint64(Mixed) + uint64(w.Kind)
	}
	styled := form(w)<<4 | uint64(p.Style)<<1
	if p.Opens(i) {
		styled++
	}
	before, after := p.word(i-1), p.word(i+1)
	add(styledCase, styled)
	add(styledCapitals, styled<<8|uint64(w.Capitalised+3)/4<<4|uint64(w.PostCapitalised+4)/5)
	add(casePattern, styled<<8|form(before)<<4|form(after))
	add(pair, uint64(before.Hash)<<8|form(w))
	add(pair, uint64(after.Hash)<<8|1<<7|form(w))
	if g := p.Tokens[i].Gap; g == token.Hyphen || g == token.Stop || g != token.Touching && w.isUnspaced() {
		add(gap, uint64(g)<<8|form(before)<<4|form(w))
	}
	for _, phrase := range phrases {
		if phrase.Start > i {
			break
		}
		if i >= phrase.Start+phrase.Len {
			continue
		}
		place := uint64(min(phrase.Len, 3))<<2 | uint64(min(i-phrase.Start, 1))
		if i == phrase.Start+phrase.Len-1 {
			place++
		}
		if phrase.Keyphraseness == 0 && phrase.Lists == 0 {
			continue
		}
		add(inPhrase, place<<16|uint64(phrase.Capitalised+3)/4<<8|uint64(phrase.Keyphraseness+2)/3)
		// A listed run of common words, such as a film called "The Day", seldom means the film.
		doubt := uint64(0)
		if phrase.Capitalised.Or(1) < 0.5 || phrase.Capitalised == 0 && phrase.Frequency > 0 {
			doubt = 2
		}
		if p.Words[phrase.Start].Case > Lower && p.Words[phrase.Start+phrase.Len-1].Case != Lower {
			doubt++
		}
		if phrase.known != 0 {
			add(knownType, 1<<40|place<<8|uint64(phrase.known))
			add(knownType, 2<<40|place<<16|doubt<<8|uint64(phrase.known))
		}
		add(inList, 1<<40|place<<24|uint64(phrase.Lists&lexicon.Typed))
		for lists := phrase.Lists; lists != 0; lists &= lists - 1 {
			add(inList, place<<16|doubt<<8|uint64(bits.TrailingZeros16(uint16(lists))))
		}
	}
	return features
}
