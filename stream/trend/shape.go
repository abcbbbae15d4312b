package trend

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/segment/token"
	"hybridseg/stream/internal/unfit"
)

const (
	edgeWords    = 6
	cheerLetters = 24

	fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
)

// A shape is what is kept of a post's text, to tell how much of a voice it is.
type shape struct {
	// These hash a text's first and last plain words. A feed keeps one or the other while it
	// varies names, tags, codes and links. They are 0 where strangers could share them by chance.
	opening, closing uint64
	sketch           sketch
	hashtags         uint8
	hasLink          bool
	isCheer          bool // a few words and no link
	isFoul           bool // abuse or pornography
}

// A shaper keeps its memory from one post to the next.
type shaper struct {
	tokens          []token.Token
	words, hashtags []string
	plain           []uint64 // the hashes of the words that have no digit
	letters         int      // in those
}

func (r *shaper) shapeOf(text, lang string) (s shape) {
	r.tokens = token.Append(r.tokens[:0], text)
	r.words, r.hashtags, r.plain, r.letters = r.words[:0], r.hashtags[:0], r.plain[:0], 0
	for _, t := range r.tokens {
		switch spelling := t.In(text); {
		case t.Kind == token.Link:
			s.hasLink = true
		case t.Kind == token.Hashtag:
			r.hashtags = append(r.hashtags, token.Key(spelling, t.Kind))
		case (t.Kind == token.Word || t.Kind == token.Contraction) && spelling != "RT":
			r.addWord(token.Key(spelling, t.Kind))
		}
	}
	switch words := len(r.plain); {
	case words >= edgeWords:
		s.opening, s.closing = hashRun(r.plain[:edgeWords]), hashRun(r.plain[words-edgeWords:])
	case s.hasLink && words >= edgeWords/2:
		s.opening = hashRun(r.plain)
	default:
		s.isCheer = !s.hasLink && r.letters <= cheerLetters
	}
	for _, tag := range r.hashtags[:min(len(r.hashtags), sketchedItems/4)] {
		s.sketch.add(uint64(checksumOf(tag)))
	}
	for i := 2; i <= min(len(r.plain), sketchedItems*3/4); i++ {
		s.sketch.add(hashRun(r.plain[i-2 : i]))
	}
	s.hashtags, s.isFoul = uint8(min(len(r.hashtags), math.MaxUint8)), unfit.Post(r.words, r.hashtags, lang)
	return s
}

// addWord takes each change to or from hiragana for a space, as Japanese has none.
func (r *shaper) addWord(key string) {
	if r.words = append(r.words, key); key == "&" || strings.ContainsFunc(key, func(r rune) bool { return '0' <= r && r <= '9' }) {
		return
	}
	hash, inHiragana := uint64(fnvOffset), false
	for at, letter := range key {
		isHiragana := letter >= utf8.RuneSelf && unicode.Is(unicode.Hiragana, letter)
		if at > 0 && isHiragana != inHiragana {
			r.plain, hash = append(r.plain, hash), fnvOffset
		}
		hash, inHiragana = (hash^uint64(letter))*fnvPrime, isHiragana
		r.letters++
	}
	r.plain = append(r.plain, hash)
}

func hashRun(words []uint64) uint64 {
	hash := uint64(fnvOffset)
	for _, word := range words {
		hash = (hash ^ word) * fnvPrime
	}
	return hash
}
