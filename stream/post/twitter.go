package post

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// addTweet adds a plain record, a CSV row or a tweet of any shape: v1.1, v2, twarc2, snscrape,
// Kafka Connect or an archive's. included is nil unless the tweet came in an envelope of X's.
func (b *batch) addTweet(r *record, included map[string]gjson.Result) {
	p := Post{ID: exactID(r.scalar(fieldID)), Author: author(r), Text: wholeText(r), Lang: r.scalar(fieldLang)}

	original, reposted := originalOf(r, included)
	p.Repost = reposted || r.scalar(fieldRepostedID) != "" || isRetweet(p.Text)
	if r.has(fieldRepost) && !reposted {
		p.Repost = isTrue(r.values[fieldRepost])
	}
	if original.IsObject() {
		var o record
		o.fill(original, &Columns{})
		if text := wholeText(&o); text != "" {
			p.Text = text
		}
	}
	if !r.unescaped {
		p.Text = unescape(p.Text)
	}

	if included != nil || r.has(fieldEditHistory) {
		p.Time = snowflakeTime(p.ID)
	}
	if id := firstVersion(r); id != "" && id != p.ID {
		p.ID, p.EditID = id, p.ID
	}
	b.addDated(p, writtenTime(r))
}

// addPage adds the posts of an envelope or a page of results.
func (b *batch) addPage(r *record) {
	included := map[string]gjson.Result{}
	first(r.values[fieldIncludes], "tweets", "posts").ForEach(func(_, tweet gjson.Result) bool {
		included[scalar(tweet.Get("id"))] = tweet
		return true
	})
	for _, element := range r.values[fieldWrapped].Array() {
		if element.IsObject() {
			b.addObject(element, included)
		} else {
			b.addValue(element)
		}
	}
}

func wholeText(r *record) string {
	if long := first(r.values[fieldLongText], "full_text", "text"); long.Str != "" {
		return long.Str
	}
	if text := r.values[fieldText]; text.Type == gjson.Number {
		return text.Raw
	}
	return r.values[fieldText].Str
}

func author(r *record) string {
	value := r.values[fieldAuthor]
	if value.IsObject() {
		value = first(value, "id_str", "id", "Id", "screen_name", "username")
	}
	name := scalar(value)
	if roundedBySpreadsheet(name) { // it would make many authors one
		return ""
	}
	return trimPointZero(name)
}

// originalOf reports whether a tweet refers to one that it reposts, and returns what came of that.
func originalOf(r *record, included map[string]gjson.Result) (original gjson.Result, reposted bool) {
	if nested := r.values[fieldOriginal]; nested.IsObject() {
		return nested, true
	}
	for _, reference := range r.values[fieldReferences].Array() {
		if reference.Get("type").Str == "retweeted" {
			if tweet, ok := included[scalar(reference.Get("id"))]; ok {
				return tweet, true
			}
			return reference, true // twarc2 merges the original into the reference
		}
	}
	return gjson.Result{}, false
}

// firstVersion returns the id that a tweet had before any edit, if it says.
func firstVersion(r *record) string {
	history := r.values[fieldEditHistory]
	switch {
	case history.IsArray():
		return exactID(scalar(history.Get("0")))
	case history.IsObject():
		return exactID(scalar(history.Get("initial_tweet_id")))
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

func isTrue(value gjson.Result) bool { return value.Bool() || strings.EqualFold(value.Str, "yes") }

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
