package corpus

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"hybridseg/internal/codepoint"
)

// The fields of an ESM-IL annotation.
const (
	tweetField = iota
	userField
	tagField
	stringField
	startField
	lengthField
	annotationFields
)

// fieldName matches the name that a field may carry, as in "NE_TAG:PERSON".
var fieldName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)((tweet|user)[ _]?id|(ne[ _]?)?(tag|string|raw[ _]?string)|ne|(ne[ _]?)?(start[ _]?)?(index|start|offset|length)) ?: ?`)
})

func bare(field string) string {
	return strings.TrimSpace(fieldName().ReplaceAllString(strings.TrimSpace(field), ""))
}

type annotation struct {
	tweet, tag, name string
	start            int
}

func parseAnnotation(line string) (annotation, bool) {
	fields := strings.Split(strings.TrimRight(line, " \t"), "\t")
	if len(fields) != annotationFields {
		return annotation{}, false
	}
	number := func(field int) (int, bool) {
		n, err := strconv.Atoi(strings.TrimSpace(fields[field][strings.IndexByte(fields[field], ':')+1:]))
		return n, err == nil && n >= 0
	}
	start, hasStart := number(startField)
	_, hasLength := number(lengthField)
	a := annotation{bare(fields[tweetField]), bare(fields[tagField]), bare(fields[stringField]), start}
	return a, hasStart && hasLength && a.tag != "" && a.name != ""
}

// isESMIL looks at two lines, since the first may be a header.
func isESMIL(text string) bool {
	looked := 0
	for _, line := range lines(text) {
		if isBlank(line) {
			continue
		}
		if _, ok := parseAnnotation(line); ok || looked == 1 {
			return ok
		}
		looked++
	}
	return false
}

// ReadTweets reads the posts that ESM-IL annotations refer to: a tweet's id, its user's id and its
// text on each line, with tabs between; or JSON lines.
func ReadTweets(path string) ([]Post, error) { return parseFile(path, ParseTweets) }

// ParseTweets is ReadTweets for a text in memory.
func ParseTweets(text string) ([]Post, error) {
	if isJSON(text) {
		return parseJSONLines(text)
	}
	tweets := []Post{}
	for number, line := range lines(text) {
		switch fields := strings.SplitN(line, "\t", 3); {
		case isBlank(line):
		case len(fields) < 3:
			return nil, fmt.Errorf("line %d: want a tweet's id, its user's id and its text, with tabs between", number)
		case len(tweets) > 0 || bare(fields[0]+":") != "": // a header has only the field's name
			tweets = append(tweets, Post{ID: bare(fields[0]), Author: bare(fields[1]), Text: fields[2]})
		}
	}
	return tweets, nil
}

// unescapeTweet undoes Twitter's three escapes, as the service does for its input.
var unescapeTweet = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">").Replace

// parseESMIL returns all the tweets. Those with no annotation name nothing.
func parseESMIL(text string, tweets []Post) ([]Post, error) {
	var posts []Post
	var raw []string
	byID := map[string]int{}
	for _, t := range tweets {
		if _, seen := byID[t.ID]; !seen {
			byID[t.ID], raw = len(posts), append(raw, t.Text)
			posts = append(posts, Post{ID: t.ID, Author: t.Author, Lang: t.Lang, Text: unescapeTweet(t.Text)})
		}
	}
	first := true
	for number, line := range lines(text) {
		if isBlank(line) {
			continue
		}
		a, ok := parseAnnotation(line)
		isHeader := first && !ok
		if first = false; isHeader {
			continue
		} else if !ok {
			return nil, fmt.Errorf("line %d: want a tweet id, a user id, a tag, a string, its start and its length, with tabs between", number)
		}
		at, known := byID[a.tweet]
		if !known {
			return nil, fmt.Errorf("line %d: the file of tweets has no tweet %q", number, a.tweet)
		}
		span, found := a.locate(raw[at])
		if !found {
			return nil, fmt.Errorf("line %d: tweet %q does not hold %q", number, a.tweet, a.name)
		}
		posts[at].Spans = append(posts[at].Spans, span)
	}
	for i := range posts {
		posts[i].Spans = outermost(posts[i].Spans)
	}
	return posts, nil
}

// locate returns the string's place in the unescaped tweet: the one nearest to its start, since
// tools differ on whether an emoji is one character or two.
func (a annotation) locate(raw string) (Span, bool) {
	offsets := codepoint.ByteOffsets(raw)
	want := len(unescapeTweet(raw[:offsets[min(a.start, len(offsets)-1)]]))
	text, name := unescapeTweet(raw), field(unescapeTweet(a.name), ' ')
	spaced := field(text, ' ') // as AppendESMIL writes it, with the same code points
	want = codepoint.ByteOffsets(spaced)[codepoint.In(text).Offset(min(want, len(text)))]
	start := strings.LastIndex(spaced[:min(len(spaced), want+len(name))], name)
	if ahead := strings.Index(spaced[want:], name); ahead >= 0 && (start < 0 || ahead < want-start) {
		start = want + ahead
	}
	if start < 0 {
		return Span{}, false
	}
	offsets, points := codepoint.ByteOffsets(text), codepoint.In(spaced)
	return Span{offsets[points.Offset(start)], offsets[points.Offset(start+len(name))], a.tag}, true
}
