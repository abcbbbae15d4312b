package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/segmentio/kafka-go"

	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// Reasons for a rejection, besides the decoder's.
const (
	reasonLate   = "late"
	reasonFuture = "future"
	reasonLost   = "lost" // stands for a run of offsets that Kafka no longer has
)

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
	replayed bool // it was dealt with before Redis lost its data
	quoted   int  // bytes of its value that rejections carry so far
}

// rejection describes a post of the record, or the record itself. The rejections of a page of
// many posts stop repeating its value once they have carried the limit between them.
func (o *origin) rejection(id, reason, detail string) rejection {
	r := rejection{Reason: reason, Detail: detail, Topic: o.topic, Partition: o.record.Partition, Offset: o.record.Offset, ID: id}
	value := o.record.Value[:min(len(o.record.Value), rejectedValueBytes)]
	if o.quoted+len(value) > rejectedValueBytes {
		value = nil
	}
	o.quoted += len(value)
	if r.Truncated = len(value) < len(o.record.Value); r.Truncated {
		for cut := 1; cut < utf8.UTFMax && len(value) > 0 && !utf8.RuneStart(o.record.Value[len(value)]); cut++ {
			value = value[:len(value)-1]
		}
	}
	if isText(value) {
		r.Value = string(value)
	} else {
		r.ValueBase64 = bytes.Clone(value) // a held post's rejection outlasts the fetch
	}
	return r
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

func (c *Consumer) sendRejections(ctx context.Context, rejections []rejection) error {
	messages := make([]kafka.Message, len(rejections))
	for i, r := range rejections {
		var value bytes.Buffer
		encoder := json.NewEncoder(&value)
		encoder.SetEscapeHTML(false) // or markup could grow sixfold, past what Kafka takes
		if err := encoder.Encode(r); err != nil {
			return err
		}
		messages[i] = kafka.Message{
			Topic: c.RejectedTopic, Key: fmt.Appendf(nil, "%s/%d/%d", r.Topic, r.Partition, r.Offset), Value: bytes.TrimSpace(value.Bytes()),
			Headers: []kafka.Header{{Key: "schema-version", Value: []byte(trend.SchemaVersion)}, {Key: "reason", Value: []byte(r.Reason)}},
		}
	}
	return c.send(ctx, messages)
}

const (
	rejectionCheck  = 2 * time.Second
	rejectionSample = 10 // the fewest records that are worth a judgement
)

// A rejectionLog tells the operator of the first rejection of each kind, and when most input is rejected.
type rejectionLog struct {
	log   *slog.Logger
	topic string

	mutex    sync.Mutex
	examples map[string]rejection // by reason, the latest
	counts   map[string]int       // by reason, since the last judgement
	records  int                  // likewise
	warned   time.Time
}

func newRejectionLog(log *slog.Logger, topic string) *rejectionLog {
	return &rejectionLog{log: log, topic: topic, examples: map[string]rejection{}, counts: map[string]int{}}
}

func (l *rejectionLog) add(records int, rejections []rejection) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.records += records
	for _, r := range rejections {
		if _, seen := l.examples[r.Reason]; !seen {
			l.log.Info("first rejection of its kind", "reason", r.Reason, "detail", r.Detail, "partition", r.Partition, "offset", r.Offset, "see", l.topic)
		}
		l.examples[r.Reason] = r
		l.counts[r.Reason]++
	}
}

// judge warns if over half of the records since the last judgement were rejected.
func (l *rejectionLog) judge(now time.Time) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.records < rejectionSample {
		return
	}
	rejected, commonest := 0, ""
	for reason, count := range l.counts {
		if rejected += count; count > l.counts[commonest] {
			commonest = reason
		}
	}
	if 2*rejected > l.records && now.Sub(l.warned) >= repeatAfter {
		l.warned = now
		facts := []any{"rejected", rejected, "of", l.records, "reason", commonest, "example", l.examples[commonest].Detail, "see", l.topic}
		if commonest == reasonLate {
			facts = append(facts, "advice", "to replay older posts, give them a topic and a --group of their own")
		}
		l.log.Warn("rejecting most of the input", facts...)
	}
	l.records = 0
	clear(l.counts)
}
