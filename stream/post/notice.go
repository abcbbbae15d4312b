package post

import (
	"cmp"
	"regexp"
	"time"

	"github.com/tidwall/gjson"
)

// addRetraction adds one that names anything. A time that cannot be read is no reason to keep a post.
func (b *batch) addRetraction(r Post, when string) {
	if cmp.Or(r.ID, r.LocalID, r.Author) == "" {
		return
	}
	if when != "" {
		r.Time, _ = parseTime(when, b.DateOrder, time.UTC)
	}
	b.add(r)
}

// addNotice reports whether a record is a notice of Twitter's or ours, and adds what it takes back.
func (b *batch) addNotice(r *record) bool {
	switch {
	case r.has(fieldPostNotice):
		b.addPostNotice(r.list(fieldPostNotice))
	case r.has(fieldAccountNotice):
		b.addAccountNotice(r.list(fieldAccountNotice))
	default:
		return r.has(fieldOtherNotice)
	}
	return true
}

// addPostNotice adds Twitter's notice that a tweet is deleted, withheld or dropped, in v1.1 or v2,
// or our own form of any retraction. The delete of a like has none of these members.
func (b *batch) addPostNotice(notice gjson.Result) {
	r := Post{Retracts: Account, Author: authorID(scalar(first(notice, "account")))}
	if r.Author == "" {
		id := first(notice, "status.id_str", "status.id", "tweet.id", "id_str", "id")
		r = Post{Retracts: OnePost, ID: exactID(scalar(id)), LocalID: scalar(first(notice, "local_id"))}
	}
	b.addRetraction(r, noticeTime(notice))
}

// addAccountNotice adds Twitter's notice that an account is deleted, suspended, protected or withheld.
func (b *batch) addAccountNotice(notice gjson.Result) {
	id := first(notice, "user.id_str", "user.id", "id_str", "id")
	b.addRetraction(Post{Retracts: Account, Author: authorID(scalar(id))}, noticeTime(notice))
}

func noticeTime(notice gjson.Result) string {
	return scalar(first(notice, "at", "timestamp_ms", "event_at", "timestampMs"))
}

// isConnectDelete reports whether an object is the key or the value that Kafka Connect's Twitter
// source gives a delete: a StatusId, perhaps a UserId, and nothing else.
func isConnectDelete(object gjson.Result) bool {
	only := true
	object.ForEach(func(key, _ gjson.Result) bool {
		only = key.Str == "StatusId" || key.Str == "UserId"
		return only
	})
	return only && object.Get("StatusId").Exists()
}

// connectKey matches the key of such a delete, as the JSON converter or the string converter writes it.
var connectKey = regexp.MustCompile(`"StatusId"\s*:\s*(\d+)|^Struct\{StatusId=(\d+)\}$`)

// DecodeKeyed is [Decoder.Decode] for a record whose Kafka key is known too. Kafka Connect sends a
// delete as a record with no value, which names the tweet only in its key.
func (d Decoder) DecodeKeyed(key, value []byte, headerKeys ...string) ([]Post, *Rejection) {
	posts, rejection := d.Decode(value, headerKeys...)
	if len(posts) > 0 || rejection != nil {
		return posts, rejection
	}
	b := d.newBatch(nil)
	defer b.release()
	if id := connectKey.FindSubmatch(key); id != nil {
		b.addRetraction(Post{Retracts: OnePost, ID: string(id[1]) + string(id[2])}, "")
	}
	return b.posts, b.rejection
}
