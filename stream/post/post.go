// Package post reads posts from the records and files that collectors write.
package post

import "time"

// A Post is one message, whatever format it came in.
type Post struct {
	ID     string    // empty if unknown; such a post is never taken for a duplicate
	Time   time.Time // zero if unknown
	Author string    // empty if unknown; such a post counts as its own author
	Text   string    // valid UTF-8, with escapes and markup decoded
	Lang   string    // as labelled; empty if unknown
	Repost bool
}
