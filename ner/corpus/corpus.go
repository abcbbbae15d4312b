// Package corpus reads and writes labelled posts: CoNLL, JSON lines and ESM-IL.
package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hybridseg/internal/decompress"
)

// A Span is a labelled piece of a post's text, in bytes, end exclusive.
type Span struct {
	Start, End int
	Type       string
}

// A Post is a text with its labels.
type Post struct {
	ID, Author, Lang string // where the format has them

	Text   string
	Tokens []Span // with the corpus's tag as Type; only from CoNLL
	Spans  []Span // in text order
	// Strings are the post's names, from a corpus that gives neither offsets nor types.
	Strings []string
}

// ErrNeedsTweets is the error for an ESM-IL annotation file that comes without its tweets.
var ErrNeedsTweets = errors.New("these ESM-IL annotations need their file of tweets")

// ReadFile reads CoNLL or JSON lines, whichever the file holds. It may be compressed.
func ReadFile(path string) ([]Post, error) { return ReadFileWith(path, nil) }

// ReadFileWith also reads ESM-IL's annotations, on posts from ReadTweets.
func ReadFileWith(path string, tweets []Post) ([]Post, error) {
	return parseFile(path, func(text string) ([]Post, error) { return Parse(text, tweets) })
}

// Parse reads any of the formats. Only ESM-IL needs tweets.
func Parse(text string, tweets []Post) ([]Post, error) {
	switch {
	case isJSON(text):
		return parseJSONLines(text)
	case !isESMIL(text):
		return parseCoNLL(text)
	case tweets == nil:
		return nil, ErrNeedsTweets
	}
	return parseESMIL(text, tweets)
}

func parseFile(path string, parse func(text string) ([]Post, error)) ([]Post, error) {
	file, err := decompress.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(file) {
		return nil, fmt.Errorf("%s: not UTF-8 text: unpack it or save it as UTF-8", path)
	}
	posts, err := parse(string(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return posts, nil
}

// lines yields each line with its number, and without its ending.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !yield(number, strings.TrimRight(line, "\r\n")) {
				return
			}
		}
	}
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// Types returns the types that the posts label, sorted.
func Types(posts []Post) []string {
	var types []string
	for _, p := range posts {
		for _, s := range p.Spans {
			types = append(types, s.Type)
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// outermost sorts spans, and drops those that overlap an earlier or longer one.
func outermost(spans []Span) []Span {
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	kept := spans[:0]
	for _, s := range spans {
		if len(kept) == 0 || kept[len(kept)-1].End <= s.Start {
			kept = append(kept, s)
		}
	}
	return kept
}
