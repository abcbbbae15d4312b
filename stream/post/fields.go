package post

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// A field is something that we look for in a JSON object or a CSV row.
type field uint8

const (
	fieldID field = iota
	fieldTime
	fieldClock
	fieldAuthor
	fieldText
	fieldLang
	fieldRepost
	fieldRepostedID
	fieldEditOf
	fieldEditHistory
	fieldVisibility
	fieldSensitive
	fieldWithheld
	fieldWithheldIn

	// The rest hold objects or mark a format, and so occur only in JSON.
	fieldLongText
	fieldOriginal
	fieldReferences
	fieldIncludes
	fieldWrapped
	fieldPayload
	fieldEvent
	fieldDID
	fieldAccount
	fieldLocalID
	fieldPostNotice
	fieldAccountNotice
	fieldOtherNotice
	fieldCount

	firstJSONField = fieldLongText
)

// fieldNames gives the keys and column names of each field, best first. They match in any letter
// case and with any punctuation, so created_at also stands for CreatedAt and "Created at".
var fieldNames = [fieldCount]string{
	fieldID: "id_str tweet_id status_id post_id id",
	fieldTime: "timestamp_ms created_at created_at_utc tweet_created_at tweet_created created_utc created_time " +
		"created posted_at published_at timestamp tweet_timestamp datetime date_created tweet_date date_utc date",
	fieldClock: "time",
	fieldAuthor: "author_id user_id_str user_id user author username user_screen_name screen_name " +
		"author_username handle",
	fieldText: "retweeted_status.extended_tweet.full_text retweeted_status.full_text retweeted_status.text " +
		"extended_tweet.full_text note_tweet.text full_text raw_content text tweet_text tweet_content post_text " +
		"tweet content",
	fieldLang:        "lang language tweet_language",
	fieldRepost:      "repost is_repost retweet is_retweet",
	fieldRepostedID:  "referenced_tweets.retweeted.id retweeted_status.id_str retweeted_status.id",
	fieldEditOf:      "edit_of",
	fieldEditHistory: "edit_history_tweet_ids edit_history_post_ids edit_history edit_info",
	fieldVisibility:  "visibility",
	fieldSensitive:   "sensitive possibly_sensitive is_possibly_sensitive",
	fieldWithheld:    "withheld withheld_copyright",
	fieldWithheldIn:  "withheld_in_countries withheld.country_codes",

	fieldLongText:      "note_tweet note_post extended_tweet",
	fieldOriginal:      "retweeted_status retweeted_tweet",
	fieldReferences:    "referenced_tweets referenced_posts",
	fieldIncludes:      "includes",
	fieldWrapped:       "data statuses tweets posts results",
	fieldPayload:       "payload",
	fieldEvent:         "event",
	fieldDID:           "did",
	fieldAccount:       "account",
	fieldLocalID:       "local_id",
	fieldPostNotice:    "delete status_withheld drop",
	fieldAccountNotice: "user_delete user_suspend user_protect user_withheld",
	fieldOtherNotice: "limit scrub_geo disconnect warning errors meta connection_issue tweet_edit undrop " +
		"user_undelete user_unsuspend user_unprotect user_profile_modification",
}

// A meaning is the field that a name stands for. Of two names for a field, the lower rank wins.
type meaning struct {
	field field
	rank  uint8 // 0 for a name that the user gave
}

var meanings = func() map[string]meaning {
	m := map[string]meaning{}
	for f, names := range fieldNames {
		for i, name := range strings.Fields(names) {
			m[string(appendFolded(nil, name))] = meaning{field(f), uint8(i + 1)}
		}
	}
	return m
}()

// appendFolded appends a name in lower case, without its ASCII punctuation and spaces.
func appendFolded(b []byte, name string) []byte {
	for i := range len(name) {
		switch c := name[i]; {
		case 'A' <= c && c <= 'Z':
			b = append(b, c+'a'-'A')
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c >= 0x80:
			b = append(b, c)
		}
	}
	return b
}

// Columns names the CSV columns or JSON keys of an input that does not use the usual names.
// An empty name leaves the usual ones in force.
type Columns struct{ ID, Time, Author, Text, Lang string }

func (c *Columns) byField() [fieldLang + 1]string {
	return [...]string{fieldID: c.ID, fieldTime: c.Time, fieldAuthor: c.Author, fieldText: c.Text, fieldLang: c.Lang}
}

// meaning says what a key or column name stands for, if anything.
func (c *Columns) meaning(name string) (meaning, bool) {
	if *c != (Columns{}) {
		for f, given := range c.byField() {
			if given != "" && strings.EqualFold(given, strings.TrimSpace(name)) {
				return meaning{field: field(f)}, true
			}
		}
	}
	var folded [32]byte
	m, ok := meanings[string(appendFolded(folded[:0], name))]
	return m, ok
}

// A record holds the best value that an object or a row has for each field.
type record struct {
	values [fieldCount]gjson.Result
	ranks  [fieldCount]uint8

	unescaped bool // Kafka Connect's Twitter source has decoded the text's escapes already
}

// offer keeps a value unless the field has a better one. An empty value is better only than none.
func (r *record) offer(m meaning, value gjson.Result) {
	if value.Type == gjson.Null {
		return
	}
	if value.Type == gjson.String && value.Str == "" {
		m.rank = 255
	}
	if !r.has(m.field) || m.rank < r.ranks[m.field] {
		r.values[m.field], r.ranks[m.field] = value, m.rank
	}
}

// fill reads an object's members in one pass.
func (r *record) fill(object gjson.Result, columns *Columns) {
	object.ForEach(func(key, value gjson.Result) bool {
		if m, ok := columns.meaning(key.Str); ok {
			r.offer(m, value)
			r.unescaped = r.unescaped || key.Str == "Retweet"
		}
		return true
	})
}

func (r *record) has(f field) bool { return r.values[f].Type != gjson.Null }

func (r *record) scalar(f field) string { return scalar(r.values[f]) }

// scalar returns a string or a number as it was written: a float64 would change a long id.
func scalar(value gjson.Result) string {
	if value.Type == gjson.Number {
		return value.Raw
	}
	return strings.TrimSpace(value.Str)
}

// elements yields an array's elements, or any other value but null as the only one.
func elements(value gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if value.IsArray() {
			value.ForEach(func(_, element gjson.Result) bool { return yield(element) })
		} else if value.Type != gjson.Null {
			yield(value)
		}
	}
}

// first returns the value at the first of the paths that is there and not null.
func first(object gjson.Result, paths ...string) gjson.Result {
	if object.IsObject() {
		for _, path := range paths {
			if value := object.Get(path); value.Type != gjson.Null {
				return value
			}
		}
	}
	return gjson.Result{}
}
