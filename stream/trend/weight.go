package trend

import (
	"math"
	"strings"
	"unicode"
)

// A weight is the part of one independent voice that a post is worth. It is an integer so
// that sums do not depend on the order of the posts.
type weight int64

const (
	fullWeight weight = 1 << 24

	// freePosts is how often an author can post in a window before each post is worth less.
	freePosts = 4
	// A wording used n times is worth 1 + growth·ln n voices. People repost and cheer in the
	// same words of their own accord; the same sentence typed by many is a campaign or a feed.
	echoGrowth = 1
	copyGrowth = 0.25

	openingWords = 6
	cheerLetters = 24
)

// weigh returns each post's weight, and a number from 0 for each post's author.
func weigh(posts []*Post) (weights []weight, authorOf []int32, authors int) {
	byAuthor, byWording := newGroups[string](len(posts)), newGroups[uint64](len(posts))
	wordings := make(map[uint64]int32, len(posts)) // for each opening
	shapes := make([]shape, len(posts))
	for i, p := range posts {
		byAuthor.add(p.Author, p.Author == "")
		shapes[i] = shapeOf(p.Analysis.Text())
		if isNew := byWording.add(p.Analysis.Wording()^shapes[i].opening, false); isNew && shapes[i].opening != 0 {
			wordings[shapes[i].opening]++
		}
	}
	weights = make([]weight, len(posts))
	for i, p := range posts {
		growth := copyGrowth
		if p.Repost || shapes[i].isCheer {
			growth = echoGrowth
		}
		worth := min(1, freePosts/float64(byAuthor.sizeOf(i))) *
			shareAmong(byWording.sizeOf(i), growth) *
			shareAmong(wordings[shapes[i].opening], echoGrowth)
		weights[i] = max(1, weight(worth*float64(fullWeight)))
	}
	return weights, byAuthor.of, len(byAuthor.sizes)
}

func shareAmong(n int32, growth float64) float64 {
	if n <= 1 {
		return 1
	}
	return (1 + growth*math.Log(float64(n))) / float64(n)
}

// groups numbers the distinct keys of a list of posts.
type groups[K comparable] struct {
	numbers map[K]int32
	of      []int32 // each post's group
	sizes   []int32
}

func newGroups[K comparable](posts int) *groups[K] {
	return &groups[K]{numbers: make(map[K]int32, posts), of: make([]int32, 0, posts)}
}

func (g *groups[K]) add(key K, alone bool) (isNew bool) {
	number, known := g.numbers[key]
	if !known || alone {
		number = int32(len(g.sizes))
		g.numbers[key] = number
		g.sizes = append(g.sizes, 0)
	}
	g.of = append(g.of, number)
	g.sizes[number]++
	return g.sizes[number] == 1
}

func (g *groups[K]) sizeOf(post int) int32 { return g.sizes[g.of[post]] }

// A shape is what tells a template from a coincidence.
type shape struct {
	// opening hashes a text's first plain words, which an advert keeps while it varies its tags,
	// codes and links. It is 0 if they are so few that strangers could share them by chance.
	opening uint64
	isCheer bool // a few words and no link
}

func shapeOf(text string) shape {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	hash, words, letters, hasLink := uint64(offset), 0, 0, false
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "://") {
			hasLink = true
			continue
		}
		if word[0] == '@' || word[0] == '#' || word == "RT" || strings.ContainsFunc(word, isDigit) {
			continue
		}
		before := letters
		for _, r := range word {
			if unicode.IsLetter(r) {
				hash = (hash ^ uint64(unicode.ToLower(r))) * prime
				letters++
			}
		}
		if letters > before {
			words++
		}
		if words == openingWords {
			return shape{opening: hash}
		}
	}
	if hasLink && words >= openingWords/2 {
		return shape{opening: hash}
	}
	return shape{isCheer: !hasLink && letters <= cheerLetters}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
