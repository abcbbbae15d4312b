package post

import "github.com/tidwall/gjson"

// addJetstream adds the post that a Bluesky Jetstream event creates, if it creates one.
func (b *batch) addJetstream(event gjson.Result) {
	const collection = "app.bsky.feed.post"
	commit := event.Get("commit")
	if !commit.IsObject() { // the second version of the envelope is flat
		commit = event
	}
	if commit.Get("operation").Str != "create" || commit.Get("collection").Str != collection {
		return
	}
	content := commit.Get("record")
	p := Post{Author: author(event.Get("did")), Text: content.Get("text").Str, Lang: scalar(content.Get("langs.0"))}
	if key := scalar(commit.Get("rkey")); key != "" {
		p.ID = "at://" + p.Author + "/" + collection + "/" + key
	}
	// The server's time: the record's own createdAt is whatever the client says.
	b.addDated(p, scalar(first(event, "time_us", "time")))
}
