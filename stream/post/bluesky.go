package post

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hybridseg/segment/token"

	"github.com/tidwall/gjson"
)

const postCollection = "app.bsky.feed.post"

// addJetstream adds the post that a Bluesky Jetstream event creates, or what it takes back.
func (b *batch) addJetstream(r *record) {
	switch operation := cmp.Or(r.get(fieldOperation), "create"); {
	case r.get(fieldCollection) != postCollection:
		if r.some(fieldActive, isFalse) {
			b.addRetraction(Post{Retracts: Account, Author: r.get(fieldAuthor)}, r.get(fieldTime))
		}
	case operation == "create":
		b.addPost(r, nil)
	case operation == "delete":
		b.addRetraction(Post{Retracts: OnePost, ID: jetstreamID(r)}, r.get(fieldTime))
	}
}

func jetstreamID(r *record) string {
	if key := r.get(fieldRecordKey); key != "" {
		return "at://" + r.get(fieldAuthor) + "/" + postCollection + "/" + key
	}
	return ""
}

// hasWarningLabel reports whether a post has one of the labels that every Bluesky client must heed.
func hasWarningLabel(r *record) bool {
	for labels := range r.all(fieldLabels) {
		for label := range elements(labels.opened().json()) {
			switch label.Get("val").Str {
			case "porn", "sexual", "nudity", "graphic-media", "gore", "!hide", "!warn", "!no-unauthenticated":
				if !label.Get("neg").Bool() {
					return true
				}
			}
		}
	}
	return false
}

// withFacets respells the links and mentions that facets mark, where the text alone would not show
// them. A post has nothing but its text to carry that. Words that a link is merely laid over stay words.
func withFacets(text string, facets gjson.Result) string {
	var spans [][2]int // in bytes
	for facet := range elements(facets) {
		start := int(first(facet, "index.byteStart", "index.byte_start").Int())
		end := int(first(facet, "index.byteEnd", "index.byte_end").Int())
		if 0 <= start && start < end && end <= len(text) && first(facet, "features.0.uri", "features.0.did").Exists() {
			spans = append(spans, [2]int{start, end})
		}
	}
	if len(spans) == 0 || len(text) > MaxTextLength {
		return text
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var respelled strings.Builder
	done, seen, tokens := 0, 0, token.Append(nil, text)
	for _, span := range spans {
		if span[0] < seen {
			continue
		}
		seen = span[1]
		address := strings.TrimRight(text[span[0]:seen], ".…")
		if !isAddress(address) || isOneAddress(tokens, span[0], span[0]+len(address)) {
			continue
		}
		respelled.WriteString(text[done:span[0]])
		if address[0] != '@' && !strings.Contains(address, "://") {
			respelled.WriteString("https://")
		} else if address[0] == '@' {
			address = strings.ToLower(address)
		}
		respelled.WriteString(address)
		done = span[0] + len(strings.TrimRight(text[span[0]:seen], ".…"))
	}
	return respelled.String() + text[done:]
}

// isAddress reports whether some text has the form of a link or a handle. "U.S" has not.
func isAddress(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	return dot > 0 && len(s) > dot+2 && utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsSpace)
}

// isOneAddress reports whether a link or a handle covers these bytes.
func isOneAddress(tokens []token.Token, start, end int) bool {
	i, _ := slices.BinarySearchFunc(tokens, start+1, func(t token.Token, at int) int { return int(t.End) - at })
	return i < len(tokens) && int(tokens[i].End) >= end && (tokens[i].Kind == token.Link || tokens[i].Kind == token.Handle)
}
