package segment

import "hybridseg/segment/lexicon"

// A Post is the input to Split. NewPost makes one; a caller that has already looked its words up
// fills one itself, and calls Weigh.
type Post struct {
	Words []Word
	Known []Known // ordered by start, then length
	Votes []Vote  // likewise
	// Silent posts are split, but are no evidence: a repeat of another, or in an unknown language.
	Silent bool
	// Heard posts repeat one that Window.Rest has counted, and so add nothing to it.
	Heard bool
}

// A Word is one token of a post.
type Word struct {
	Hash       lexicon.Hash // 0 for a token that is in no segment, such as punctuation
	Joins      bool         // it can be in one segment with the word before
	Stickiness Rough        // set by Weigh
}

// A Known is a run of two or more joined words that the lexicon has.
type Known struct {
	Start      int32
	Len        uint8
	Stickiness Rough // set by Weigh
}

// MaxVoters is how many weak recognisers can vote.
const MaxVoters = 8

// A Vote marks up to lexicon.MaxWords joined words as a likely name.
type Vote struct {
	Start      int32
	Len        uint8
	Voters     uint8 // a bit for each recogniser that marks it
	Confidence uint8 // of 255: the best recogniser's probability that it is a name in this post
}

// NewPost returns a post with no votes, for Split by the same lexicon and method. keys are its
// words as token.Key folds them. An empty key stands for a token that no segment crosses.
func NewPost(lex *lexicon.Lexicon, method Method, keys []string) Post {
	post := Post{Words: make([]Word, len(keys))}
	words, phrases := make([]lexicon.Entry, len(keys)), []lexicon.Entry{}
	for i, key := range keys {
		if key == "" {
			continue
		}
		post.Words[i], words[i] = Word{Hash: lexicon.HashWord(key), Joins: i > 0 && keys[i-1] != ""}, lex.Find(keys[i:i+1])
		for n := 2; n <= lexicon.MaxWords && i+n <= len(keys) && keys[i+n-1] != ""; n++ {
			if entry := lex.Find(keys[i : i+n]); entry.Known() {
				post.Known, phrases = append(post.Known, Known{Start: int32(i), Len: uint8(n)}), append(phrases, entry)
			}
		}
	}
	method.Weigh(post, words, phrases)
	return post
}

// HashOf returns the hash of the phrase that the words make.
func HashOf(words []Word) (h lexicon.Hash) {
	for _, word := range words {
		h = h.Then(word.Hash)
	}
	return h
}

// compareRuns orders runs of words by start, then length, as a post's known phrases and votes must be.
func compareRuns(start int32, length uint8, otherStart int32, otherLength uint8) int {
	return int(start-otherStart)<<8 + int(length) - int(otherLength)
}
