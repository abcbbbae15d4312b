package post

import (
	"strings"

	"hybridseg/stream/internal/framing"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// addMastodon adds a status if it is public, as Mastodon's own trends do.
func (b *batch) addMastodon(status gjson.Result) {
	original := status
	reblog := status.Get("reblog")
	if reblog.IsObject() {
		original = reblog
	}
	if !isPublic(status.Get("visibility").Str) || !isPublic(original.Get("visibility").Str) {
		return
	}
	text := htmlText(original.Get("content").Str)
	if warning := original.Get("spoiler_text").Str; warning != "" {
		text = strings.TrimSuffix(warning+"\n"+text, "\n")
	}
	b.addDated(Post{
		ID:     exactID(scalar(first(status, "uri", "id"))), // an id is local to one server
		Author: author(status.Get("account.acct")),
		Text:   text,
		Lang:   scalar(original.Get("language")),
		Repost: reblog.IsObject(),
	}, scalar(status.Get("created_at")))
}

func isPublic(visibility string) bool {
	return visibility == "" || strings.EqualFold(visibility, "public")
}

// htmlText keeps breaks and drops other tags without a trace, for #<span>Tag</span> is one word.
func htmlText(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
			continue
		}
		switch name, _ := tokens.TagName(); string(name) {
		case "br":
			text.WriteByte('\n')
		case "p", "li", "pre", "h1", "h2", "h3", "h4", "h5", "h6":
			if kind == html.EndTagToken {
				text.WriteByte('\n')
			}
		}
	}
	return strings.TrimRight(text.String(), "\n")
}

// addServerSent adds a server-sent event, or one line of it. A line's event is unknown, so an
// edit shows only by its edited_at, and a delete by its bare id.
func (b *batch) addServerSent(event string) {
	for line := range strings.Lines(event) {
		data, ok := strings.CutPrefix(line, "data:")
		data = strings.TrimSpace(data)
		if ok && !isDigits(data) && !framing.IsServerSent(data) && gjson.Get(data, "edited_at").Type == gjson.Null {
			b.addJSON(data)
		}
	}
}
