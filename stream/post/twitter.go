package post

import (
	"strconv"
	"strings"
	"time"
)

// A page is the context that X sends with a post or a list of them.
type page struct {
	tweets              map[string]draft // those that are referred to, by id
	protected, withheld map[string]bool  // authors, by id
}

// barePage is that of posts that came with nothing beside them.
var barePage page

func (b *batch) pageOf(r *record) *page {
	if !r.has(fieldIncludedPosts) && !r.has(fieldIncludedUsers) {
		return &barePage
	}
	p := &page{tweets: map[string]draft{}, protected: map[string]bool{}, withheld: map[string]bool{}}
	for element := range elements(r.list(fieldIncludedPosts)) {
		tweet := b.readDraft(element)
		p.tweets[tweet.ID] = tweet
	}
	for element := range elements(r.list(fieldIncludedUsers)) {
		user := b.readDraft(element)
		p.protected[user.ID], p.withheld[user.ID] = user.hidden, user.withheld
	}
	return p
}

// firstVersion returns the id that a tweet had before any edit, if it says.
func firstVersion(r *record) string {
	if history := r.list(fieldEditHistory); history.IsArray() {
		_, id := firstMember(history)
		return exactID(scalar(id))
	}
	return exactID(r.get(fieldEditOf))
}

// snowflakeTime returns the time in one of Twitter's ids, or zero for one from before they held it.
func snowflakeTime(id string) time.Time {
	const epochMillis, firstSnowflake = 1288834974657, 1 << 40
	n, err := strconv.ParseInt(id, 10, 64)
	if err != nil || n < firstSnowflake {
		return time.Time{}
	}
	return time.UnixMilli(n>>22 + epochMillis).UTC()
}

func isRetweet(text string) bool { return strings.HasPrefix(text, "RT @") }
