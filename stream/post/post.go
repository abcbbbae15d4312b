// Package post reads posts from the records that collectors write.
//
// A [Decoder] reads one record, such as a Kafka message's value, and tells the formats apart by
// their fields. A [Table] reads one row. Package postfile cuts files into records and rows.
package post

import (
	"fmt"
	"time"

	"hybridseg/stream/internal/framing"
)

// A Post is one message, whatever format it came in. If Retracts is set it is no post but a
// retraction, such as a delete, and has no Text.
type Post struct {
	ID     string    // empty if unknown; such a post is never taken for a duplicate
	EditID string    // set only on an edit: its own id, for it takes its original's as ID
	Time   time.Time // in UTC; zero if unknown
	Author string    // empty if unknown; such a post counts as its own author
	Text   string    // valid UTF-8, with escapes and markup decoded
	Lang   string    // as labelled, with a code for a language's name and commas between several; empty if unknown
	Repost bool

	Sensitive bool // its platform or author marked it as not for general display

	LocalID  string // another id by which a delete may name it: a status's on its server, an edit's, a retweet's original's
	Retracts Scope
}

// Limits on a record. Past them it is rejected.
const (
	MaxRecordBytes = framing.MaxRecordBytes
	MaxTextLength  = 100_000  // code points
	maxRecordText  = 32 << 20 // bytes in all of a record's posts: the retweets of a page may share one text
	MaxDepth       = 100      // of JSON objects and arrays
	maxLabelBytes  = 2048     // of an id, an author or a language
)

// A Reason is the kind of a rejection. The set is small and fixed, so it can label a metric.
type Reason string

// The reasons for which a record is rejected.
const (
	Malformed     Reason = "malformed"      // broken JSON, CSV or UTF-8
	NoText        Reason = "no_text"        // well formed, but neither a post nor a known notice
	BadTime       Reason = "bad_time"       // a time that cannot be read
	AmbiguousDate Reason = "ambiguous_date" // a date that can be read two ways
	Undated       Reason = "undated"        // no time, in a file whose posts need one
	TooLarge      Reason = "too_large"      // past a limit of size
	TooDeep       Reason = "too_deep"       // past MaxDepth
	Avro          Reason = "avro"
	Protobuf      Reason = "protobuf"
)

// Reasons lists every reason that [Decoder.Decode] gives.
var Reasons = []Reason{Malformed, NoText, BadTime, AmbiguousDate, TooLarge, TooDeep, Avro, Protobuf}

// A Rejection says why a record was not read.
type Rejection struct {
	Reason Reason
	Detail string // for people; any input in it is quoted and short
	Others int    // how many more posts of the record were rejected
}

func (r *Rejection) String() string { return r.Detail }

func reject(reason Reason, format string, args ...any) *Rejection {
	return &Rejection{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}
