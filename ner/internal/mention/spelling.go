package mention

import (
	"bytes"
	"strings"

	"hybridseg/ner/feature"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// A Spelling is one way in which people wrote a name.
type Spelling struct {
	Text, Key string // a hashtag's key has spaces between its words
	Count     int32  // with every copy of a post
	// Quality says how fit it is to be shown: words before a hashtag, proper case before shouting,
	// and anything before a stretched word.
	Quality float32
}

// countSpelling adds a mention to the spellings of its name, and returns its index among them.
func countSpelling(w *Window, c *Candidate, name *FoundName) int32 {
	key := name.Hash.Then(c.spellingHash())
	at, known := w.names.spellings[key]
	if !known {
		at, w.names.spellings[key] = len(name.Spellings), len(name.Spellings)
		name.Spellings = append(name.Spellings, spellingOf(w, c))
	}
	name.Spellings[at].Count += int32(c.Post.copies)
	name.Capitals = name.Capitals || c.first().Case == feature.Upper
	return int32(at)
}

// spellingHash takes in a candidate's words beside its text, since languages may split one text differently.
func (c *Candidate) spellingHash() lexicon.Hash {
	hash := lexicon.HashWord(c.Post.TextOf(c.Run))
	if c.isHashtag() { // which has no words of its own if the user lists it
		hash = hash.Then(lexicon.HashWord(c.Post.HashtagKey(c.Start)))
	}
	return hash.Then(c.Post.Hash(c.Run))
}

func spellingOf(w *Window, c *Candidate) Spelling {
	const longestAcronym = 4
	s := Spelling{Text: c.Post.TextOf(c.Run), Quality: 1}
	switch {
	case !c.isHashtag():
		s.Key = namekey.Of(s.Text)
	case c.Len == 1:
		s.Key = c.Post.HashtagKey(c.Start)
	default:
		s.Key = strings.Join(c.keys(w.Lexicon), " ")
	}
	letters := namekey.AppendLetters(make([]byte, 0, 32), s.Key)
	if c.isHashtag() {
		s.Quality /= 1 << 20
	} else if stretched := !bytes.Equal(letters, w.names.lettersOf(c)); stretched {
		s.Quality /= 1 << 30
	}
	if c.first().Case == feature.Lower || c.last().Case == feature.Lower {
		s.Quality /= 16
	} else if c.last().Case == feature.Upper && len(letters) > longestAcronym {
		s.Quality /= 8
	}
	s.Text, s.Key = w.kept.Copy(s.Text), w.kept.Copy(s.Key)
	return s
}
