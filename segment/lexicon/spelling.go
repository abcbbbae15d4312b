package lexicon

import (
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
