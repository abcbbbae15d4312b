package trend

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	openingWords = 6
	cheerLetters = 24

	fnvOffset, fnvPrime = 14695981039346656037, 1099511628211
)

// A shape is what tells a template from a coincidence.
type shape struct {
	// opening hashes a text's first plain words, which an advert keeps while it varies its tags,
	// codes and links. It is 0 if they are so few that strangers could share them by chance.
	opening uint64
	isCheer bool // a few words and no link
}

func shapeOf(text string) shape {
	hash, words, letters, hasLink := uint64(fnvOffset), 0, 0, false
	for text != "" && words < openingWords {
		end := 0
		for end < len(text) && text[end] > ' ' {
			end++
		}
		word := text[:end]
		text = text[min(end+1, len(text)):]
		switch {
		case word == "" || word[0] == '@' || word[0] == '#' || word == "RT":
		case len(word) > len("http://") && strings.Contains(word, "://"):
			hasLink = true
		default:
			if longer, n := hashLetters(hash, word); n > 0 {
				hash, words, letters = longer, words+1, letters+n
			}
		}
	}
	if words == openingWords || hasLink && words >= openingWords/2 {
		return shape{opening: hash}
	}
	return shape{isCheer: !hasLink && letters <= cheerLetters}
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
