package ner

import (
	"slices"
	"strings"

	"hybridseg/internal/intern"
	"hybridseg/ner/internal/mention"
	"hybridseg/ner/internal/namekey"
	"hybridseg/segment/lexicon"
)

// Phrases numbers what a window's posts say beside their names: the other segments, the words of
// those, and hashtags. Function words, numbers, dates, links and handles are left out. Spellings with
// the same letters, such as "hat trick", "hattrick" and #HatTrick, are one phrase.
type Phrases struct {
	Hashes []uint64 // for each phrase, the HashKey of its key

	result  *Result
	numbers intern.Table
	ofPart  [][]int32 // for each part, the number of each of its spellings
}

// A Phrase is one spelling of a phrase.
type Phrase struct {
	Key     string // its words, folded and unstretched, with spaces between
	Text    string // as it was written, unless it was stretched
	Hashtag bool
	// Clarity is how much it says by itself: 1 for most words, more for several words or for one that
	// Wikipedia links, such as "earthquake", and less for one as common as "half".
	Clarity float64
}

// HashKey returns a hash of the letters of an entity's or a phrase's key. It never changes.
func HashKey(key string) uint64 { return uint64(namekey.Hash(key)) }

// Phrases returns the window's phrases. It has some only if it was recognised in groups.
func (r *Result) Phrases() *Phrases {
	forms := 0
	for _, part := range r.parts {
		forms += len(part.summary.Phrases.Hashes)
	}
	p := &Phrases{result: r, numbers: intern.New(forms / 2)}
	for _, part := range r.parts {
		spellings := part.summary.Phrases.Hashes
		numbers := make([]int32, len(spellings))
		for i := range spellings {
			hash := uint64(spellings[i])
			number, known := p.numbers.Find(hash)
			if !known {
				number, p.Hashes = p.numbers.Add(hash), append(p.Hashes, hash)
			}
			numbers[i] = number
		}
		p.ofPart = append(p.ofPart, numbers)
	}
	return p
}

// Find returns the number of the phrase with a key's letters, if there is one.
func (p *Phrases) Find(key string) (phrase int32, found bool) { return p.numbers.Find(HashKey(key)) }

// AppendIn appends the numbers of a post's phrases. Some may come twice.
func (p *Phrases) AppendIn(phrases []int32, post int) []int32 {
	part, text := p.result.locate(post)
	for _, spelling := range p.result.parts[part].summary.Phrases.Of(text) {
		phrases = append(phrases, p.ofPart[part][spelling])
	}
	return phrases
}

// Spelling returns a phrase's commonest spelling in some posts, with a leaning to words in lower case.
func (p *Phrases) Spelling(phrase int32, posts []int32) (commonest Phrase) {
	type place struct{ part, spelling int32 }
	counts := map[place]int{}
	for _, post := range posts {
		part, text := p.result.locate(int(post))
		spellings := p.result.parts[part].summary.Phrases.Of(text)
		if at := slices.IndexFunc(spellings, func(spelling int32) bool { return p.ofPart[part][spelling] == phrase }); at >= 0 {
			counts[place{part, spellings[at]}]++
		}
	}
	type use struct {
		mention.Phrase
		count int
	}
	uses := map[string]use{}
	for at, count := range counts {
		s := p.result.parts[at.part].summary.Phrases.Spelling(at.spelling)
		u := uses[s.Text]
		if u.count += count; s.Key > u.Key || s.Key == u.Key && !s.Hashtag {
			u.Phrase = s
		}
		uses[s.Text] = u
	}
	most := 0
	for text, u := range uses {
		if !u.Hashtag && text == strings.ToLower(text) {
			u.count *= 4
		}
		if u.count > most || u.count == most && text < commonest.Text {
			commonest, most = Phrase{Key: u.Key, Text: text, Hashtag: u.Hashtag}, u.count
		}
	}
	commonest.Clarity = clarityOf(p.result.pipeline.knowledge.Lexicon, strings.Fields(commonest.Key))
	return commonest
}

func clarityOf(lex *lexicon.Lexicon, words []string) float64 {
	const linked, common = 0.05, 150e-6
	switch e := lex.Find(words); {
	case len(words) > 1 || e.Q() >= linked:
		return 2
	case e.Frequency.Probability() > common:
		return 0.3
	}
	return 1
}
