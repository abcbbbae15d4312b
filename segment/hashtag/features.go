package hashtag

import "hybridseg/segment/lexicon"

// A split's score is the weighted sum of the features of its cuts, its pieces and their pairs.
// Weights are found by hashing these numbers, so lexicon files depend on them.
const (
	cutCase = iota
	cutLetters
	pieceBias
	pieceRarity
	pieceLetters
	pieceWiki
	piecePosts
	pieceBoth
	pieceLength
	pieceShape
	pieceWhole
	pieceLists
	pieceCapitals
	pieceLanguage
	pieceCluster
	pieceIdentity
	piecePlace
	pieceAffix
	pieceDigits
	pairKnown
	pairLift
	pairAbsent
	pairKinds
	pairClusters
)

// A sum adds up features, and can list them for training.
type sum struct {
	weights *[weightCount]float32
	score   float32
	terms   *[]term
}

type term struct {
	index uint16
	value float32
}

func weightIndex(template, value uint64) uint16 {
	return uint16((value<<5 | template) * 0x9e3779b97f4a7c15 >> (64 - weightBits))
}

func (s *sum) add(template, value uint64) { s.addScaled(template, value, 1) }

func (s *sum) addScaled(template, value uint64, by float32) {
	index := weightIndex(template, value)
	s.score += float32(s.weights[index] * by)
	if s.terms != nil {
		*s.terms = append(*s.terms, term{index, by})
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func cutContext(before, after, next uint8, style uint64) uint64 {
	return uint64(before<<4|after<<2|next)<<2 | style
}

func (s *search) describeCut(to *sum, at int) {
	if at == 0 {
		return
	}
	next := inner
	if at+1 < len(s.key) {
		next = s.classes[at+1]
	}
	to.add(cutCase, cutContext(s.classes[at-1], s.classes[at], next, s.style))
	to.add(cutCase, 1<<8|cutContext(s.classes[at-1], s.classes[at], 0, s.style))
	to.add(cutLetters, uint64(s.key[at-1])<<8|uint64(s.key[at]))
}

// How well the lexicon knows a piece.
const (
	unknown   = iota
	uncounted // it is in a list or a cluster
	inWiki
	inPosts
	inBoth
	number
)

func (p *piece) kind() uint64 {
	switch w := &p.word; {
	case p.shape&^(4<<digit) == digit:
		return number
	case w.Frequency > 0 || w.PostFrequency > 0:
		return uncounted + bit(w.Frequency > 0) + 2*bit(w.PostFrequency > 0)
	case *w != lexicon.Word{}:
		return uncounted
	}
	return unknown
}

// The scale of a lexicon.Frequency.
const (
	maxFrequency = 127
	stepsPerBit  = 4
)

// rarity is a frequency's negative logarithm, in tens of bits. An unseen word is a little rarer than any seen.
func rarity(f lexicon.Frequency) float32 {
	return float32(maxFrequency-max(f, 20)) / (10 * stepsPerBit)
}

func (s *search) describePiece(to *sum, p *piece) {
	w, kind, key := &p.word, p.kind(), s.key[p.start:p.end]
	length, place := uint64(min(len(key), 12)), bit(p.start == 0)<<1|bit(p.end == len(s.key))
	to.add(pieceBias, kind)
	to.add(pieceLength, length<<3|kind)
	to.add(piecePlace, (min(length, 4)<<2|place)<<1|bit(kind <= uncounted))
	to.add(pieceShape, (uint64(p.shape)<<2|s.style)<<1|bit(kind == unknown))
	if kind == number {
		to.add(pieceDigits, length<<8|uint64(key[0]))
		return
	}
	letters := (p.letters + s.model.letterCost(key, edgeSymbol)) / 10
	to.addScaled(pieceLetters, kind, letters)
	if place == 3 {
		to.add(pieceWhole, length<<3|kind)
		to.add(pieceWhole, 1<<8|kind<<2|s.style)
	}
	if kind <= uncounted && len(key) > 3 {
		to.addScaled(pieceLength, 1<<8, float32(max(0, len(key)-10))/3)
		to.add(pieceAffix, uint64(key[0])<<8|uint64(key[1]))
		to.add(pieceAffix, 1<<16|uint64(key[len(key)-2])<<8|uint64(key[len(key)-1]))
	}
	if kind == unknown {
		return
	}
	common := max(w.Frequency, w.PostFrequency)
	to.addScaled(pieceRarity, 0, rarity(common))
	to.addScaled(pieceWiki, 0, rarity(w.Frequency))
	to.addScaled(piecePosts, 0, rarity(w.PostFrequency))
	to.add(pieceBoth, uint64(w.Frequency/12)<<8|uint64(w.PostFrequency/12))
	to.add(pieceBoth, 1<<16|min(length, 6)<<8|uint64(common/10))
	clustered := bit(w.Clusters[0] != 0)<<1 | bit(w.Clusters[1] != 0)
	to.add(pieceCluster, 1<<20|clustered<<4|kind<<1|bit(length > 4))
	to.add(pieceCluster, w.Clusters[0].Prefix(8))
	to.add(pieceCluster, 1<<21|w.Clusters[0].Prefix(15))
	listed := bit(w.Lists&lexicon.Typed != 0)<<2 | bit(w.Lists&(lexicon.Title|lexicon.Popular) != 0)<<1 | bit(w.Lists&(lexicon.FirstName|lexicon.LastName) != 0)
	to.add(pieceLists, listed<<2|bit(length > 3)<<1|bit(place == 3))
	to.add(pieceCapitals, (uint64(w.Capitalised+6)/7<<2|uint64(w.AllCapitals+6)/7)<<3|min(length, 5))
	to.add(pieceLanguage, uint64(int(w.English)+128)/8<<1|bit(length > 3))
	if length <= 4 || common >= 64 {
		to.add(pieceIdentity, uint64(p.hash))
		to.add(pieceIdentity, uint64(p.hash)+1+place)
	}
}

func (s *search) describePair(to *sum, left, right *piece) {
	if right.start == 0 {
		return
	}
	short := func(p *piece) uint64 { return uint64(min(p.end-p.start, 4))<<1 | bit(p.kind() <= uncounted) }
	to.add(pairKinds, short(left)<<8|short(right))
	if right.word == (lexicon.Word{}) || left.word == (lexicon.Word{}) {
		return
	}
	to.add(pairClusters, left.word.Clusters[0].Prefix(4)<<16|right.word.Clusters[0].Prefix(4))
	var pair lexicon.Entry
	if left.word.Continues {
		pair = s.lexicon.Phrase(left.hash.Then(right.hash))
	}
	byChance := int(left.word.Frequency) + int(right.word.Frequency) - maxFrequency
	if pair == (lexicon.Entry{}) {
		to.add(pairAbsent, uint64(max(0, byChance)/12))
		return
	}
	to.add(pairKnown, bit(pair.Frequency > 0)<<3|bit(pair.Lists != 0)<<2|bit(pair.Keyphraseness > 1)<<1|bit(left.start == 0 && right.end == len(s.key)))
	if pair.Frequency > 0 {
		to.addScaled(pairLift, 0, float32(min(60, int(pair.Frequency)-byChance))/(10*stepsPerBit))
	}
}
