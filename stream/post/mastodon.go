package post

import (
	"regexp"
	"strings"

	"hybridseg/stream/internal/framing"

	"github.com/tidwall/gjson"
)

// mastodonID keeps a server's own id for a status apart from tweets' ids. It is empty for what is no
// id: they are digits, or on other servers with Mastodon's API, letters and digits.
func mastodonID(id string) string {
	if id == "" || !statusID.MatchString(id) {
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
