// Package demo invents a stream of posts. Nobody wrote them, and its events never happened.
package demo

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"hybridseg/stream/post"
)

// Newcomer is a made-up name that no lexicon has. Most posts write it in lower case.
const Newcomer = "Velmora Quint"

const advertised = "Zentrovia"

var start = time.Date(2024, time.May, 18, 18, 0, 0, 0, time.UTC)

const minutes = 36

// A story is something that people post about.
type story struct {
	from      int   // the minute it starts
	perMinute []int // posts in each minute from then on
	names     []string
	lines     []string // {} stands for a name, and [a|b] for a choice
	lowerCase float64  // the share of posts typed with no capitals
	accounts  int      // how many accounts post it; 0 is anyone
	verbatim  bool     // posted as it is, with nothing of the author's own
}

// Posts returns the stream in time order. It is the same on every call.
func Posts() []post.Post {
	random := rand.New(rand.NewPCG(1, 2))
	var posts []post.Post
	for number, s := range stories {
		for i, count := range s.perMinute {
			for range count {
				author := fmt.Sprintf("demo-%d", random.IntN(50_000))
				if s.accounts > 0 {
					author = fmt.Sprintf("demo-%d-%d", number, random.IntN(s.accounts))
				}
				at := start.Add(time.Duration(s.from+i)*time.Minute + time.Duration(random.IntN(60_000))*time.Millisecond)
				posts = append(posts, post.Post{Time: at, Author: author, Text: s.write(random), Lang: "en"})
			}
		}
	}
	slices.SortStableFunc(posts, func(a, b post.Post) int { return a.Time.Compare(b.Time) })
	for i := range posts {
		posts[i].ID = fmt.Sprintf("demo-%04d", i+1)
	}
	return posts
}

var choice = regexp.MustCompile(`\[[^]]*]`)

func (s story) write(random *rand.Rand) string {
	pick := func(options []string) string { return options[random.IntN(len(options))] }
	text := pick(s.lines)
	if !s.verbatim {
		text = opener + text + closer
	}
	text = choice.ReplaceAllStringFunc(text, func(options string) string {
		return pick(strings.Split(strings.Trim(options, "[]"), "|"))
	})
	text = strings.ReplaceAll(strings.ToUpper(text[:1])+text[1:], "{}", pick(s.names))
	if random.Float64() < s.lowerCase {
		return strings.ToLower(text)
	}
	return text
}
