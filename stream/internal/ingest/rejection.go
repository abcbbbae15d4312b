package ingest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/segmentio/kafka-go"

	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// Reasons for a rejection, besides the decoder's.
const (
	reasonLate   = "late"
	reasonFuture = "future"
	reasonLost   = "lost" // stands for a run of offsets that Kafka no longer has
)

// Reasons lists every reason for which a post or a record is rejected.
func Reasons() []string {
	reasons := []string{reasonLate, reasonFuture}
	for _, reason := range post.Reasons {
		reasons = append(reasons, string(reason))
	}
	return reasons
}

// rejectedValueBytes is how much of a record its rejection carries.
const rejectedValueBytes = 256 << 10

// A rejection is the value of a record on the rejected topic.
type rejection struct {
	Reason    string `json:"reason"`
	Detail    string `json:"detail"`
	Topic     string `json:"topic"`
	Partition int    `json:"partition"`
	Offset    int64  `json:"offset"`
	ID        string `json:"id,omitempty"`

	Value       string `json:"value,omitempty"`
	ValueBase64 []byte `json:"value_base64,omitempty"` // for a value that is not text
	Truncated   bool   `json:"truncated,omitempty"`
}

// An origin is the record that some posts came in.
type origin struct {
	topic    string
	record   *broker.Record
	replayed bool // it was dealt with before the state was made again
	quoted   int  // bytes of its value that rejections carry so far
}

// rejection describes a post of the record, or the record itself. The rejections of a page of
// many posts stop repeating its value once they have carried the limit between them.
func (o *origin) rejection(id, reason, detail string) rejection {
	r := rejection{Reason: reason, Detail: detail, Topic: o.topic, Partition: o.record.Partition, Offset: o.record.Offset, ID: id}
	room := min(len(o.record.Value), rejectedValueBytes)
	if o.quoted+room > rejectedValueBytes {
		room = 0
	}
	o.quoted += room
	r.quote(o.record.Value, room)
	return r
}

// quote makes the rejection carry up to some bytes of a value.
func (r *rejection) quote(whole []byte, room int) {
	value := whole[:room]
	if room < len(whole) {
		r.Truncated = true
		for cut := 1; cut < utf8.UTFMax && len(value) > 0 && !utf8.RuneStart(whole[len(value)]); cut++ {
			value = value[:len(value)-1]
		}
	}
	if r.Value, r.ValueBase64 = "", nil; isText(value) {
		r.Value = string(value)
	} else {
		r.ValueBase64 = bytes.Clone(value) // the fetch's memory is used again
	}
}

// isText reports whether JSON can hold a value as a string, at no more than twice its size.
func isText(value []byte) bool {
	for _, b := range value {
		if b < ' ' && b != '\n' && b != '\r' && b != '\t' {
			return false
		}
	}
	return utf8.Valid(value)
}

// encode halves what the rejection quotes until it fits in limit bytes, and at last leaves out the id.
func (r rejection) encode(limit int) ([]byte, error) {
	for {
		var value bytes.Buffer
		encoder := json.NewEncoder(&value)
		encoder.SetEscapeHTML(false) // or markup could grow sixfold
		err := encoder.Encode(r)
		quoted := append([]byte(r.Value), r.ValueBase64...)
		switch {
		case err != nil || value.Len() <= limit || len(quoted) == 0 && r.ID == "":
			return bytes.TrimSpace(value.Bytes()), err
		case len(quoted) == 0:
			r.ID = ""
		default:
			r.quote(quoted, len(quoted)/2)
		}
	}
}

func (r *reader) sendRejections(ctx context.Context, rejections []rejection) error {
	if len(rejections) == 0 {
		return nil
	}
	limit, err := r.Limit(ctx, r.Topics.Rejected)
	if err != nil {
		return err
	}
	messages := make([]kafka.Message, len(rejections))
	for i, rejection := range rejections {
		key := fmt.Appendf(nil, "%s/%d/%d", rejection.Topic, rejection.Partition, rejection.Offset)
		value, err := rejection.encode(limit - len(key))
		if err != nil {
			return err
		}
		messages[i] = kafka.Message{Topic: r.Topics.Rejected, Key: key, Value: value, Headers: []kafka.Header{
			{Key: "schema-version", Value: []byte(trend.SchemaVersion)}, {Key: "reason", Value: []byte(rejection.Reason)},
		}}
	}
	return r.Send(ctx, messages)
}
