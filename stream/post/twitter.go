package post

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// addTweet adds a plain record, a CSV row or a tweet of any shape: v1.1, v2, twarc2, snscrape,
// Kafka Connect or an archive's.
func (b *batch) addTweet(r *record, page *page) {
	p := Post{ID: exactID(r.scalar(fieldID)), Author: author(r.values[fieldAuthor]), Text: wholeText(r), Lang: r.scalar(fieldLang)}
	if !isPublic(r.scalar(fieldVisibility)) || isProtected(r.values[fieldAuthor]) || page != nil && page.protected[p.Author] {
		return
	}

	original, reposted := originalOf(r, page)
	p.Repost = reposted || r.scalar(fieldRepostedID) != "" || isRetweet(p.Text)
	if r.scalar(fieldRepost) != "" || r.values[fieldRepost].IsBool() {
		p.Repost = reposted || isTrue(r.values[fieldRepost])
	}
	p.Text, p.Sensitive = cmp.Or(original.text, p.Text), original.sensitive || isTrue(r.values[fieldSensitive])
	if !r.unescaped {
		p.Text = unescape(p.Text)
	}

	if page != nil || r.has(fieldEditHistory) { // only then is the id sure to be Twitter's
		p.Time = snowflakeTime(p.ID)
	}
	if id := firstVersion(r); id != "" && id != p.ID {
		p.ID, p.EditID = id, p.ID
	}
	// A retweet carries its original's text, so the original's delete must name it too.
	p.LocalID = cmp.Or(r.scalar(fieldLocalID), p.EditID, original.id, exactID(r.scalar(fieldRepostedID)))
	if r.isWithheld() || original.withheld || isWithheld(r.values[fieldAuthor]) || page != nil && page.withheld[p.Author] {
		b.addWithheld(p)
		return
	}
	b.addDated(p, writtenTime(r))
}

// A page is the context that X sends with a post or a list of them.
type page struct {
	tweets              map[string]nested // those that are referred to, by id
	protected, withheld map[string]bool   // authors, by id
}

func newPage(includes gjson.Result) *page {
	p := &page{tweets: map[string]nested{}, protected: map[string]bool{}, withheld: map[string]bool{}}
	for tweet := range elements(first(includes, "tweets", "posts")) {
		n := readNested(tweet)
		p.tweets[n.id] = n
	}
	for user := range elements(first(includes, "users")) {
		id := scalar(user.Get("id"))
		p.protected[id], p.withheld[id] = isProtected(user), isWithheld(user)
	}
	return p
}

func isProtected(user gjson.Result) bool { return first(user, "protected", "Protected").Bool() }

func wholeText(r *record) string {
	return cmp.Or(first(r.values[fieldLongText], "full_text", "text").Str, r.values[fieldText].Str)
}

// A nested tweet is one that came inside another, or beside it.
type nested struct {
	id, text            string
	withheld, sensitive bool
}

func readNested(tweet gjson.Result) nested {
	var r record
	r.fill(tweet, &Columns{})
	return nested{exactID(r.scalar(fieldID)), wholeText(&r), r.isWithheld() || isWithheld(r.values[fieldAuthor]), isTrue(r.values[fieldSensitive])}
}

func author(value gjson.Result) string {
	if value.IsObject() {
		value = first(value, "id_str", "id", "Id", "screen_name", "username")
	}
	name := scalar(value)
	if roundedBySpreadsheet(name) { // it would make many authors one
		return ""
	}
	return trimPointZero(name)
}

// originalOf reports whether a tweet refers to one that it reposts, with as much of that one as came.
func originalOf(r *record, page *page) (original nested, reposted bool) {
	if inner := r.values[fieldOriginal]; inner.IsObject() {
		return readNested(inner), true
	}
	for reference := range elements(r.values[fieldReferences]) {
		if first(reference, "type").Str == "retweeted" {
			original = readNested(reference) // twarc2 merges the original into the reference
			if page != nil && page.tweets[original.id].text != "" {
				original = page.tweets[original.id]
			}
			return original, true
		}
	}
	return nested{}, false
}

// firstVersion returns the id that a tweet had before any edit, if it says.
func firstVersion(r *record) string {
	history := r.values[fieldEditHistory]
	if holdsJSON(history) { // in a CSV cell
		history = gjson.Parse(strings.ReplaceAll(history.Str, "'", `"`))
	}
	switch {
	case history.IsArray():
		return exactID(scalar(history.Get("0")))
	case history.IsObject():
		return exactID(scalar(first(history, "initial_tweet_id", "edit.initialTweetId")))
	}
	return exactID(r.scalar(fieldEditOf))
}

// writtenTime returns a record's time, which may be split into a date and a time of day.
func writtenTime(r *record) string {
	date, clock := r.values[fieldTime], r.scalar(fieldClock)
	if date.IsObject() { // as MongoDB exports it
		date = first(date, "$date.$numberLong", "$date", "$numberLong")
	}
	switch when := scalar(date); {
	case when == "" && r.values[fieldTime].Type == gjson.JSON:
		return r.values[fieldTime].Raw // to be rejected, by name
	case when == "":
		return clock
	case strings.Contains(clock, ":") && !strings.Contains(when, ":") && !isNumber(when):
		return when + " " + clock
	default:
		return when
	}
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

func isTrue(value gjson.Result) bool {
	return value.Bool() || strings.EqualFold(value.Str, "yes") || value.Str == "1.0"
}

// Twitter escapes these three and no others, so "&copy;" in a tweet is what its author typed.
var (
	unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
	escaper   = strings.NewReplacer("&amp;", "&amp;amp;", "&lt;", "&amp;lt;", "&gt;", "&amp;gt;")
)

func unescape(text string) string { return replaceEscapes(unescaper, text) }

func replaceEscapes(r *strings.Replacer, text string) string {
	if !strings.Contains(text, "&") { // most texts, and much the quicker test
		return text
	}
	return r.Replace(text)
}
