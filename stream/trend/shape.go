package trend

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	edgeWords    = 6
	cheerLetters = 24

	fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
)

// A shape is what tells a template from a coincidence.
type shape struct {
	// These hash a text's first and last plain words. An advert keeps one or the other while it
	// varies greetings, tags, codes and links. They are 0 where strangers could share them by chance.
	opening, closing uint64
	isCheer          bool // a few words and no link
}

func shapeOf(text string) shape {
	first := readEdge(text, cutFirstWord)
	switch {
	case first.words == edgeWords:
		return shape{opening: first.hash, closing: readEdge(text, cutLastWord).hash}
	case first.hasLink && first.words >= edgeWords/2:
		return shape{opening: first.hash}
	}
	return shape{isCheer: !first.hasLink && first.letters <= cheerLetters}
}

// An edge is the plain words at one end of a text.
type edge struct {
	hash           uint64
	words, letters int
	hasLink        bool
}

func readEdge(text string, cut func(string) (word, rest string)) edge {
	e := edge{hash: fnvOffset}
	for text != "" && e.words < edgeWords {
		var word string
		switch word, text = cut(text); {
		case word == "" || word[0] == '@' || word[0] == '#' || word == "RT":
		case len(word) > len("http://") && strings.Contains(word, "://"):
			e.hasLink = true
		default:
			if hash, letters := hashLetters(e.hash, word); letters > 0 {
				e.hash, e.words, e.letters = hash, e.words+1, e.letters+letters
			}
		}
	}
	return e
}

func cutFirstWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] <= ' ' {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func cutLastWord(text string) (word, rest string) {
	for i := len(text) - 1; i >= 0; i-- {
		if text[i] <= ' ' {
			return text[i+1:], text[:i]
		}
	}
	return text, ""
}

// hashLetters adds a word's letters to a hash, in lower case. A word with a digit has none.
func hashLetters(hash uint64, word string) (_ uint64, letters int) {
	for _, r := range word {
		switch lower := r | ('a' - 'A'); {
		case 'a' <= lower && lower <= 'z':
			hash, letters = (hash^uint64(lower))*fnvPrime, letters+1
		case '0' <= r && r <= '9':
			return 0, 0
		case r >= utf8.RuneSelf && unicode.IsLetter(r):
			hash, letters = (hash^uint64(unicode.ToLower(r)))*fnvPrime, letters+1
		}
	}
	return hash, letters
}
