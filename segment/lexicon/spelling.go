package lexicon

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"hybridseg/segment/token"
)

// Probability returns how common the word is in posts and in Wikipedia together.
func (w Word) Probability() float64 {
	return (w.Frequency.Probability() + w.PostFrequency.Probability()) / 2
}

// Unstretch returns the word that a key such as "gooooal" stands for. Other keys stay as they are.
func (l *Lexicon) Unstretch(key string) string {
	double := token.Shorten(key, 2)
	if double == key || l.Word(HashWord(key)).Frequency > 0 {
		return key
	}
	best, bestProbability := "", -1.0
	for _, option := range []string{singleStretches(key), double, token.Shorten(key, 1)} {
		if p := l.Word(HashWord(option)).Probability(); p > bestProbability {
			best, bestProbability = option, p
		}
	}
	return best
}

// singleStretches cuts runs of three or more letters to one, and leaves pairs.
func singleStretches(key string) string {
	var short []rune
	for rest := []rune(key); len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run] == rest[0] {
			run++
		}
		if run > 2 && unicode.IsLetter(rest[0]) {
			short = append(short, rest[0])
		} else {
			short = append(short, rest[:run]...)
		}
		rest = rest[run:]
	}
	return string(short)
}

// The costs of splitting a hashtag, in nats, chosen on development data.
const (
	rareWordCost      = 17.0 // a word that is listed but has no count
	unknownWordCost   = 12.0
	unknownLetterCost = 2.2
	againstCaseCost   = 6.0 // a cut where the case does not change, or none where it does
	longestHashWord   = 24
	longestHashtag    = 140
)

// SplitHashtag returns the keys of the words in a hashtag, given with or without its sign.
func (l *Lexicon) SplitHashtag(hashtag string) []string {
	var keys []string
	for part := range strings.FieldsFuncSeq(hashtag, func(r rune) bool { return r == '_' || r == '#' || r == '＃' }) {
		letters := []rune(part)
		if len(letters) > longestHashtag || slices.ContainsFunc(letters, func(r rune) bool { return r > unicode.MaxLatin1*3 }) {
			keys = append(keys, token.Fold(part)) // the counts say nothing of other scripts
		} else {
			keys = append(keys, l.split(letters)...)
		}
	}
	return keys
}

// split finds the likeliest words by dynamic programming over the cuts.
func (l *Lexicon) split(letters []rune) []string {
	type step struct {
		cost float64
		from int
		hash Hash
	}
	var folded strings.Builder
	offsets := make([]int, len(letters)+1)
	for i, r := range letters {
		folded.WriteString(token.Fold(string(r)))
		offsets[i+1] = folded.Len()
	}
	key := folded.String()
	cutCosts, joinCosts := caseCosts(letters)
	best := make([]step, len(letters)+1)
	for end := 1; end <= len(letters); end++ {
		best[end].cost = math.Inf(1)
		joined := 0.0
		for start := end - 1; start >= max(0, end-longestHashWord); start-- {
			word := key[offsets[start]:offsets[end]]
			h := HashWord(word)
			cost := best[start].cost + cutCosts[start] + joined + l.wordCost(best[start].hash, h, word)
			if cost < best[end].cost {
				best[end] = step{cost, start, h}
			}
			joined += joinCosts[start]
		}
	}
	var keys []string
	for end := len(letters); end > 0; end = best[end].from {
		keys = append(keys, key[offsets[best[end].from]:offsets[end]])
	}
	slices.Reverse(keys)
	return keys
}

// caseCosts returns the cost of cutting, and of not cutting, before each letter.
func caseCosts(letters []rune) (cut, join []float64) {
	cut, join = make([]float64, len(letters)), make([]float64, len(letters))
	camel := false
	for i := 1; i < len(letters); i++ {
		before, r := letters[i-1], letters[i]
		startsWord := unicode.IsUpper(r) && (unicode.IsLower(before) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		camel = camel || startsWord
		switch {
		case startsWord || unicode.IsDigit(r) != unicode.IsDigit(before):
			join[i] = againstCaseCost
		case unicode.IsDigit(r):
			cut[i] = 2 * againstCaseCost
		}
	}
	for i := 1; i < len(letters) && camel; i++ {
		if join[i] == 0 {
			cut[i] += againstCaseCost
		}
	}
	return cut, join
}

// wordCost is the negative log probability of a word after the previous one.
func (l *Lexicon) wordCost(previous, h Hash, key string) float64 {
	word := l.Word(h)
	p := word.Probability()
	switch {
	case word == Word{}:
		return unknownWordCost + unknownLetterCost*float64(len(key))
	case p == 0:
		return rareWordCost
	case previous != 0:
		if pair := l.Phrase(previous.Then(h)).Frequency.Probability(); pair > 0 {
			p = (p + pair/max(pair, l.Word(previous).Frequency.Probability())) / 2
		}
	}
	return -math.Log(p)
}
