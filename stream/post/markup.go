package post

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Twitter escapes these three and no others, so "&copy;" in a tweet is what its author typed.
var escaper = strings.NewReplacer("&amp;", "&amp;amp;", "&lt;", "&amp;lt;", "&gt;", "&amp;gt;")

// unescape replaces one kind at a time, which is several times as fast as a Replacer.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&")
}

// escape returns what reads as text again in a plain record.
func escape(text string) string {
	if strings.Contains(text, "&") {
		text = escaper.Replace(text)
	}
	if isHTML(text) {
		return "&lt;" + text[1:]
	}
	return text
}

// isHTML reports whether a text is a status's markup, though nothing else shows where it came from.
func isHTML(text string) bool { return strings.HasPrefix(text, "<") && htmlBlock.MatchString(text) }

var (
	htmlBlock = regexp.MustCompile(`(?s)^<(p|div|blockquote|[uo]l|h[1-6]|span|a)[ >].*</(p|div|blockquote|[uo]l|h[1-6]|span|a)>`)
	// Under Mastodon's name for the text, a tag anywhere is enough: other servers start with no paragraph.
	htmlTag = regexp.MustCompile(`</(p|a|span|blockquote)>|<br ?/?>`)
)

var blockElements = strings.Fields("p div blockquote pre li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hr table caption tr td th " +
	"details summary figure figcaption section article aside header footer main nav address center")

// htmlText puts a line break between blocks, and drops other tags without a trace, for #<span>Tag</span> is one word.
func htmlText(markup string) string {
	var text []byte
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text = append(text, tokens.Text()...)
			continue
		}
		name, _ := tokens.TagName()
		midLine := len(text) > 0 && text[len(text)-1] != '\n'
		switch {
		case string(name) == "br", midLine && slices.Contains(blockElements, string(name)):
			text = append(text, '\n')
		case midLine && string(name) == "img":
			text = append(text, ' ')
		case kind == html.StartTagToken && (string(name) == "script" || string(name) == "style"):
			tokens.Next()
		}
	}
	return strings.TrimRight(string(text), "\n")
}
