package post

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"
	"unsafe"

	"hybridseg/stream/internal/framing"

	"github.com/tidwall/gjson"
)

// A Format says how input is to be read.
type Format string

// The formats. Plain text is never a fallback: the keys of broken JSON would become entities.
const (
	Auto Format = ""     // JSON, or for a file whatever its name and first lines show
	JSON Format = "json" // any of the JSON formats
	CSV  Format = "csv"  // files only; separated by commas, semicolons, tabs or bars
	Text Format = "text" // a post to a record or line
)

// A Decoder reads posts from records. The zero value reads every JSON format. It is safe for
// concurrent use.
type Decoder struct {
	Format    Format
	Columns   Columns
	DateOrder DateOrder
}

// Decode returns the posts in a record, given its value and the keys of its Kafka headers, if any.
// A delete gives a retraction among the posts. Any other notice, such as a keep-alive, gives neither
// posts nor a rejection. A record of many posts gives the good ones, and the rejection of the first
// bad one. The posts share no memory with value.
func (d Decoder) Decode(value []byte, headerKeys ...string) ([]Post, *Rejection) {
	return d.DecodeInto(nil, value, headerKeys...)
}

// DecodeInto is Decode in the memory of some earlier posts.
func (d Decoder) DecodeInto(old []Post, value []byte, headerKeys ...string) ([]Post, *Rejection) {
	if len(value) > MaxRecordBytes {
		return nil, reject(TooLarge, "the record is over the limit of %d MiB", MaxRecordBytes>>20)
	}
	b, text := batch{Decoder: d, posts: old[:0]}, unsafe.String(unsafe.SliceData(value), len(value)) // add copies what it keeps
	if d.Format == Text {
		b.addLine(text)
	} else {
		b.addFramed(text, headerKeys)
	}
	return b.posts, b.rejection
}

// A batch gathers what one record holds.
type batch struct {
	Decoder
	posts     []Post
	rejection *Rejection
	textBytes int // of the posts so far
	envelopes int // around the present value
}

// maxEnvelopes bounds how often a record's bytes are gone over: once for each array, page, payload
// or string that a post is in.
const maxEnvelopes = 10

func (b *batch) fail(r *Rejection) { b.rejection = cmp.Or(b.rejection, r) }

// add checks a post and keeps a copy that does not hold on to the whole record.
func (b *batch) add(p Post) {
	if isWithheldText(p.Text) {
		b.addWithheld(p)
		return
	}
	b.textBytes += len(p.Text)
	if len(p.Text) > MaxTextLength && utf8.RuneCountInString(p.Text) > MaxTextLength {
		b.fail(reject(TooLarge, "the text is over the limit of %d characters", MaxTextLength))
		return
	}
	if max(len(p.ID), len(p.EditID), len(p.LocalID), len(p.Author), len(p.Lang)) > maxLabelBytes {
		b.fail(reject(TooLarge, "the id, author or language is over the limit of %d bytes", maxLabelBytes))
		return
	}
	for _, s := range [...]*string{&p.ID, &p.EditID, &p.LocalID, &p.Author, &p.Text, &p.Lang} {
		if !utf8.ValidString(*s) {
			b.fail(reject(Malformed, "not UTF-8: save the input as UTF-8, or name a file's encoding with --encoding"))
			return
		}
	}
	labels := strings.Join([]string{p.ID, p.EditID, p.LocalID, p.Author, p.Lang}, "") // one copy for all
	for _, s := range [...]*string{&p.ID, &p.EditID, &p.LocalID, &p.Author, &p.Lang} {
		*s, labels = labels[:len(*s)], labels[len(*s):]
	}
	p.Text = strings.Clone(p.Text)
	p.Lang = languageCode(p.Lang)
	b.posts = append(b.posts, p)
}

// addDated adds a post with the time that is written in when, which may be empty.
func (b *batch) addDated(p Post, when string) {
	if when != "" {
		t, rejection := parseTime(when, b.DateOrder)
		if rejection != nil {
			b.fail(rejection)
			return
		}
		p.Time = t
	}
	b.add(p)
}

func (b *batch) addLine(line string) {
	if strings.TrimSpace(line) != "" {
		text := strings.TrimRight(line, "\r\n")
		b.add(Post{Text: unescape(text), Repost: isRetweet(text)})
	}
}

func (b *batch) addJSON(text string) {
	text = strings.TrimSpace(strings.TrimPrefix(text, framing.ByteOrderMark))
	switch {
	case text == "": // a keep-alive, or a tombstone
	case nestsTooDeep(text):
		b.fail(reject(TooDeep, "the JSON is nested over the limit of %d deep", MaxDepth))
	case gjson.Valid(text):
		b.addValue(gjson.Parse(text), nil)
	case framing.IsServerSent(text):
		b.addServerSent(text)
	default:
		cause := json.Unmarshal([]byte(text), new(json.RawMessage)) // gjson gives none
		b.fail(reject(Malformed, "not valid JSON (%v): %.40q", cause, text))
	}
}

// addValue adds the posts in any JSON value. page is nil unless it came in one.
func (b *batch) addValue(value gjson.Result, page *page) {
	b.envelopes++
	defer func() { b.envelopes-- }()
	switch {
	case value.Type == gjson.Null:
	case b.envelopes > maxEnvelopes:
		b.fail(reject(TooDeep, "a post is wrapped over the limit of %d times", maxEnvelopes))
	case b.textBytes > maxRecordText:
		b.fail(reject(TooLarge, "the record's texts are over the limit of %d MiB", maxRecordText>>20))
	case value.IsObject():
		b.addObject(value, page)
	case value.IsArray():
		for element := range elements(value) {
			b.addValue(element, page)
		}
	case holdsJSON(value):
		b.addJSON(value.Str)
	case b.rejection == nil:
		b.fail(reject(NoText, "expected a JSON object, not %.40q", value.Raw))
	}
}

// addObject tells the formats apart.
func (b *batch) addObject(object gjson.Result, page *page) {
	var r record
	r.fill(object, &b.Columns)
	text, payload := r.values[fieldText], r.values[fieldPayload]
	switch {
	case first(r.values[fieldAccount], "acct").Exists() && object.Get("content").Exists():
		b.addMastodon(object)
	case text.Type == gjson.String:
		b.addTweet(&r, page)
	case text.IsObject(): // an archive's {"tweet": {...}}
		b.addValue(text, page)
	case r.has(fieldDID):
		b.addJetstream(object)
	case r.has(fieldEvent) && (payload.Type == gjson.String || object.Get("stream").IsArray()):
		b.addMastodonEvent(r.scalar(fieldEvent), payload)
	case strings.HasPrefix(first(payload, "$type").Str, "network.bsky.jetstream."):
		b.addJetstream(payload)
	case object.Get("payload").Exists(), r.has(fieldPayload): // Kafka Connect's is null for a delete
		b.addValue(payload, nil)
	case r.values[fieldWrapped].Type == gjson.JSON, holdsJSON(r.values[fieldWrapped]):
		b.addValue(r.values[fieldWrapped], newPage(r.values[fieldIncludes]))
	case isConnectDelete(object):
		b.addRetraction(Post{Retracts: OnePost, ID: exactID(r.scalar(fieldID))}, "")
	case r.has(fieldID) || !b.addNotice(&r):
		b.fail(reject(NoText, "no %q string in %.40q", cmp.Or(b.Columns.Text, "text"), object.Raw))
	}
}

func holdsJSON(value gjson.Result) bool {
	s := strings.TrimSpace(value.Str)
	return strings.HasPrefix(s, "{") || strings.HasPrefix(s, "[")
}

// nestsTooDeep runs before the JSON library does, since that recurses without a limit.
func nestsTooDeep(text string) bool {
	if strings.Count(text, "{")+strings.Count(text, "[") <= MaxDepth {
		return false
	}
	var n framing.Nesting
	for i := range len(text) {
		if n.Step(text[i]); n.Depth > MaxDepth {
			return true
		}
	}
	return false
}
