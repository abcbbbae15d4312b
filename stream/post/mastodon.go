package post

import (
	"regexp"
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
		ID:      exactID(scalar(first(status, "uri", "id"))), // an id is local to one server
		LocalID: mastodonID(scalar(status.Get("id"))),
		Author:  author(status.Get("account.acct")),
		Text:    text,
		Lang:    scalar(original.Get("language")),
		Repost:  reblog.IsObject(),

		Sensitive: isMarked(status) || isMarked(original),
	}, scalar(status.Get("created_at")))
}

// isMarked reports whether Mastodon would keep a status out of its trending posts.
func isMarked(status gjson.Result) bool {
	return status.Get("sensitive").Bool() || status.Get("account.limited").Bool() || status.Get("account.discoverable").Type == gjson.False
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

// mastodonID keeps a server's own id for a status apart from tweets' ids. It is empty for what is no
// id: they are digits, or on other servers with Mastodon's API, letters and digits.
func mastodonID(id string) string {
	if !statusID.MatchString(id) {
		return ""
	}
	return "mastodon:" + id
}

var statusID = regexp.MustCompile(`^[A-Za-z]*\d[A-Za-z\d]*$`)

// addMastodonEvent passes over edits, notifications and announcements.
func (b *batch) addMastodonEvent(event string, payload gjson.Result) {
	switch event {
	case "update":
		b.addValue(payload, nil)
	case "delete":
		b.addRetraction(Post{Retracts: OnePost, LocalID: mastodonID(scalar(payload))}, "")
	}
}

// addServerSent adds a server-sent event, or one line of it. A line's event is unknown, so an
// edit shows only by its edited_at, and a delete by its bare id.
func (b *batch) addServerSent(lines string) {
	event := "delete"
	for line := range strings.Lines(lines) {
		name, data, _ := strings.Cut(line, ":")
		switch data = strings.TrimSpace(data); {
		case name == "event":
			event = data
		case name != "data" || framing.IsServerSent(data):
		case mastodonID(strings.Trim(data, `"`)) != "":
			b.addMastodonEvent(event, gjson.Result{Type: gjson.String, Str: strings.Trim(data, `"`)})
		case gjson.Get(data, "edited_at").Type == gjson.Null:
			b.addJSON(data)
		}
	}
}
