package post

import (
	"cmp"
	"encoding/json"
	"strings"
	"sync"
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
	MaxBytes  int // of a record; 0 is MaxRecordBytes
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
	if limit := cmp.Or(d.MaxBytes, MaxRecordBytes); len(value) > limit {
		return nil, reject(TooLarge, "the record is over the limit of %d MiB", limit>>20)
	}
	b, text := d.newBatch(old), unsafe.String(unsafe.SliceData(value), len(value)) // add copies what it keeps
	defer b.release()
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
	paths     *path
	named     bool     // some of the Columns are given
	table     *Table   // nil unless the record is a row
	members   []member // of the records that are being read
	posts     []Post
	rejection *Rejection
	textBytes int // of the posts so far
	envelopes int // around the present value
}

var batches = sync.Pool{New: func() any { return new(batch) }}

func (d Decoder) newBatch(old []Post) *batch {
	b := batches.Get().(*batch)
	*b = batch{Decoder: d, paths: knownPaths(), named: d.Columns != Columns{}, members: b.members[:0], posts: old[:0]}
	return b
}

func (b *batch) release() { batches.Put(b) }

// cutBack ends the records whose members came after the first n.
func (b *batch) cutBack(n int) { b.members = b.members[:n] }

// maxEnvelopes bounds how often a record's bytes are gone over: once for each array, page, payload
// or string that a post is in.
const maxEnvelopes = 10

func (b *batch) fail(r *Rejection) {
	if b.rejection == nil {
		b.rejection = r
	} else {
		b.rejection.Others++
	}
}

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
		if finite := withNullForNaN(text); finite != text && gjson.Valid(finite) {
			b.addValue(gjson.Parse(finite), nil)
			return
		}
		cause := json.Unmarshal([]byte(text), new(json.RawMessage)) // gjson gives none
		b.fail(reject(Malformed, "not valid JSON (%v): %.40q", cause, text))
	}
}

// addValue adds the posts in any JSON value. page is nil unless it came in one.
func (b *batch) addValue(v gjson.Result, page *page) {
	if v.Type == gjson.Null || !b.enter() {
		return
	}
	defer b.leave(len(b.members))
	switch {
	case v.Type == gjson.JSON && v.IsObject():
		r := b.readObject(v)
		b.addRecord(&r, page)
	case v.Type == gjson.JSON:
		for element := range elements(v) {
			b.addValue(element, page)
		}
	case holdsJSON(v.Str):
		b.addJSON(v.Str)
	case b.rejection == nil:
		b.fail(reject(NoText, "expected a JSON object, not %.40q", v.Raw))
	default:
		b.fail(nil)
	}
}

// enter goes into an envelope, unless that would pass a limit.
func (b *batch) enter() bool {
	switch textLimit := max(maxRecordText, b.MaxBytes); {
	case b.envelopes == maxEnvelopes:
		b.fail(reject(TooDeep, "a post is wrapped over the limit of %d times", maxEnvelopes))
	case b.textBytes > textLimit:
		b.fail(reject(TooLarge, "the record's texts are over the limit of %d MiB", textLimit>>20))
	default:
		b.envelopes++
		return true
	}
	return false
}

func (b *batch) leave(members int) {
	b.envelopes--
	b.cutBack(members)
}

// addRecord tells posts from the events, envelopes and notices around them.
func (b *batch) addRecord(r *record, page *page) {
	object := gjson.Result{Type: gjson.JSON, Raw: r.raw}
	switch {
	case r.shape == jetstream && (r.has(fieldCollection) || !r.has(fieldText) && !r.has(fieldWrapper)):
		b.addJetstream(r)
	case r.has(fieldText), r.shape == blueskyRepost:
		b.addPost(r, page)
	case r.shape == activity && r.has(fieldOperation) && r.get(fieldOperation) != "Create":
	case r.has(fieldEvent) && (r.best(fieldWrapper).kind == gjson.String || r.list(fieldStream).IsArray()):
		b.addMastodonEvent(r.get(fieldEvent), r.best(fieldWrapper).json())
	case r.raw != "" && b.addFrame(object):
	case r.has(fieldWrapper):
		b.addInner(r, fieldWrapper, page)
	case r.has(fieldPage):
		b.addInner(r, fieldPage, b.pageOf(r))
	case r.shape == instruction:
	case object.Get("payload").Exists(): // Kafka Connect's is null for a delete
	case isConnectDelete(object):
		b.addRetraction(Post{Retracts: OnePost, ID: exactID(r.get(fieldID))}, "")
	case r.has(fieldID) || !b.addNotice(r):
		b.fail(reject(NoText, "no %q string in %s: name the text with --text-column", cmp.Or(b.Columns.Text, "text"), r.describe()))
	}
}

// addInner adds what an envelope holds.
func (b *batch) addInner(r *record, f field, page *page) {
	if m := r.best(f); m.rest == "" && (b.table == nil || !m.isObject()) {
		b.addValue(m.json(), page)
	} else if b.enter() {
		defer b.leave(len(b.members))
		inner := b.inner(r, f)
		b.addRecord(&inner, page)
	}
}

func holdsJSON(s string) bool {
	s = strings.TrimSpace(s)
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
