package post

import "github.com/tidwall/gjson"

// addJetstream adds the post that a Bluesky Jetstream event creates, or what it takes back.
func (b *batch) addJetstream(event gjson.Result) {
	const collection = "app.bsky.feed.post"
	// The server's time: the record's own createdAt is whatever the client says.
	did, when := author(event.Get("did")), scalar(first(event, "time_us", "time"))
	commit := event.Get("commit")
	if !commit.IsObject() { // the second version of the envelope is flat
		commit = event
	}
	if commit.Get("collection").Str != collection {
		if first(event, "account.active", "active").Type == gjson.False {
			b.addRetraction(Post{Retracts: Account, Author: did}, when)
		}
		return
	}
	id := ""
	if key := scalar(commit.Get("rkey")); key != "" {
		id = "at://" + did + "/" + collection + "/" + key
	}
	switch commit.Get("operation").Str {
	case "create":
		content := commit.Get("record")
		b.addDated(Post{ID: id, Author: did, Text: content.Get("text").Str, Lang: scalar(content.Get("langs.0")), Sensitive: hasWarningLabel(content.Get("labels.values"))}, when)
	case "delete":
		b.addRetraction(Post{Retracts: OnePost, ID: id}, when)
	}
}

// hasWarningLabel reports whether a list has one of the labels that every Bluesky client must heed.
func hasWarningLabel(labels gjson.Result) bool {
	for label := range elements(labels) {
		switch label.Get("val").Str {
		case "porn", "sexual", "nudity", "graphic-media", "gore", "!hide", "!warn", "!no-unauthenticated":
			return true
		}
	}
	return false
}
