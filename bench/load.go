package main

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

// A corpus is the texts of real posts.
type corpus []string

func readCorpus(ctx context.Context, files []string) (texts corpus, err error) {
	for _, name := range files {
		_, err := postfile.File{Name: name}.Each(ctx, func(p post.Post) error {
			texts = append(texts, p.Text)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

const (
	postsPerNewName = 20
	namedShare      = 0.3 // of posts, which get an invented name beside their real ones
	returningShare  = 0.3 // of posts, whose author may have posted before
	firstPostID     = 1_763_534_653_748_150_273
)

// A generator makes posts that no cache has seen: the start of one real post and the end of
// another, with new handles, links, names and authors. Nothing is reposted, and all are labelled
// with a language that has a tagger, so every post goes through one.
type generator struct {
	languages []language
	distinct  uint64 // if set, each post has one of so many invented names, and one of as many phrases
	random    *rand.Rand
	age       *rand.Zipf // how far back a name or an author first appeared
	made      uint64
}

// A language is a corpus, and its share of a load.
type language struct {
	code  string
	share float64
	corpus
}

func (c corpus) generator(seed uint64) *generator { return newGenerator(seed, language{"en", 1, c}) }

func newGenerator(seed uint64, languages ...language) *generator {
	random := rand.New(rand.NewPCG(seed, 0))
	return &generator{languages: languages, random: random, age: rand.NewZipf(random, 1.1, 10, 1_000_000)}
}

// spread yields n posts, evenly over a span of time.
func (g *generator) spread(n int, from time.Time, span time.Duration) iter.Seq[post.Post] {
	return func(yield func(post.Post) bool) {
		for i := range n {
			if !yield(g.next(from.Add(span / time.Duration(n) * time.Duration(i)))) {
				return
			}
		}
	}
}

func (g *generator) next(at time.Time) post.Post {
	g.made++
	author := g.made
	if g.random.Float64() < returningShare {
		author -= g.age.Uint64()
	}
	language := g.language()
	return post.Post{
		ID: strconv.FormatUint(firstPostID+g.made<<22, 10), Time: at.Truncate(time.Millisecond).UTC(),
		Author: strconv.FormatUint(scatter(author)>>24, 10), Text: g.text(language.corpus), Lang: language.code,
	}
}

func (g *generator) language() *language {
	at, last := 0, len(g.languages)-1
	if last > 0 {
		for lot := g.random.Float64(); at < last && lot >= g.languages[at].share; at++ {
			lot -= g.languages[at].share
		}
	}
	return &g.languages[at]
}

func (g *generator) text(texts corpus) string {
	head, tail := g.realWords(texts), g.realWords(texts)
	cut := 0.2 + 0.6*g.random.Float64()
	words := slices.Concat(head[:int(cut*float64(len(head)))], tail[int(cut*float64(len(tail))):])
	for i, word := range words {
		if len(word) > 1 && word[0] == '@' {
			words[i] = "@" + inventedWord(g.random.Uint64())
		} else if strings.HasPrefix(word, "http") {
			words[i] = fmt.Sprintf("https://t.co/%010x", g.random.Uint64()>>24)
		}
	}
	insert := func(text string) { words = slices.Insert(words, g.random.IntN(len(words)+1), text) }
	if g.distinct > 0 {
		insert(inventedName(g.random.Uint64N(g.distinct)))
		insert(strings.ToLower(inventedName(g.distinct + g.random.Uint64N(g.distinct))))
	} else if g.random.Float64() < namedShare {
		insert(inventedName(g.made/postsPerNewName - g.age.Uint64()))
	}
	return strings.Join(words, " ")
}

func (g *generator) realWords(texts corpus) []string {
	return strings.Fields(texts[g.random.IntN(len(texts))])
}

func inventedName(number uint64) string {
	return inventedWord(2*number) + " " + inventedWord(2*number+1)
}

// inventedWord spells a number as a capitalised word, such as Tavomire.
func inventedWord(number uint64) string {
	const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
	var word []byte
	for bits := scatter(number); len(word) < 8; bits >>= 12 {
		word = append(word, consonants[bits%16], vowels[bits>>4&0xff%5])
	}
	word[0] -= 'a' - 'A'
	return string(word)
}

// scatter maps neighbouring numbers far apart.
func scatter(number uint64) uint64 { return rand.NewPCG(number, number).Uint64() }
