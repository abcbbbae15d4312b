package broker

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/describeconfigs"

	"hybridseg/internal/kafkanet"
)

// MaxRecordBytes is the most that a key and a value may hold together. It leaves room for headers
// within Kafka's default limit of 1 MiB.
const MaxRecordBytes = 1_000_000

// ErrTooLarge says that one record alone is over its topic's limit.
var ErrTooLarge = errors.New("a record is too large")

const (
	// The most that the framing of a batch, a record and a header can take.
	batchFraming, recordFraming, headerFraming = 61, 36, 10
	// recordReserve is the room that [Writer.Limit] leaves for framing and headers.
	recordReserve = 400
	fullBatch     = MaxRecordBytes + recordReserve

	// An operator may change a limit at any time. One that was learned is kept longer, since to learn it again takes refusals.
	describedLife, learnedLife = 5 * time.Second, time.Minute
)

// A limit is what is known of a topic's max.message.bytes.
type limit struct {
	fill    int // the size to which batches are filled
	record  int // the size to which callers should cut a batch of one record
	ceiling int // a larger batch is sure to be refused
	expires time.Time
}

func recordSize(m *kafka.Message) int {
	size := recordFraming + len(m.Key) + len(m.Value)
	for _, h := range m.Headers {
		size += headerFraming + len(h.Key) + len(h.Value)
	}
	return size
}

// Limit returns the most bytes of key and value that one record of a topic may have, with up to 200
// bytes of headers. If the user may not read the topic's settings, it begins at [MaxRecordBytes]
// and falls when the broker refuses a batch.
func (w *Writer) Limit(ctx context.Context, topic string) (int, error) {
	known, err := w.limit(ctx, topic)
	if IsMissing(err) {
		if err := w.makeAgain(ctx, topic); err != nil {
			return 0, err
		}
		known, err = w.limit(ctx, topic)
	}
	return max(0, known.record-recordReserve), failure(w.kafka, "topic", topic, err)
}

func (w *Writer) limit(ctx context.Context, topic string) (limit, error) {
	w.mutex.Lock()
	known := w.limits[topic]
	w.mutex.Unlock()
	if time.Now().Before(known.expires) {
		return known, nil
	}
	known, err := w.describe(ctx, topic)
	if err == nil {
		w.mutex.Lock()
		w.limits[topic] = known
		w.mutex.Unlock()
	}
	return known, err
}

// refused notes that a batch of some size and number of records was too large.
func (w *Writer) refused(ctx context.Context, topic string, size, records int) error {
	known, err := w.describe(ctx, topic)
	if err != nil {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if known.ceiling >= size { // the settings are hidden, or are not the whole truth
		known.fill, known.record, known.ceiling = min(known.fill, size/2), min(known.record, size-1), size-1
		if records == 1 { // small batches cost nothing, but a record that is cut loses content
			known.record = min(known.record, size/4*3)
		}
		if last := w.limits[topic]; time.Now().Before(last.expires) {
			known.fill, known.record, known.ceiling = min(known.fill, last.fill), min(known.record, last.record), min(known.ceiling, last.ceiling)
		}
	}
	w.limits[topic] = known
	return nil
}

func (w *Writer) describe(ctx context.Context, topic string) (limit, error) {
	if _, err := kafkanet.Of(w.kafka).Topic(ctx, topic); err != nil {
		return limit{}, err
	}
	message, err := kafkanet.Of(w.kafka).AskAny(ctx, func() any {
		return &describeconfigs.Request{Resources: []describeconfigs.RequestResource{
			{ResourceType: int8(kafka.ResourceTypeTopic), ResourceName: topic, ConfigNames: []string{maxBytesSetting}},
		}}
	})
	hidden := limit{fullBatch, fullBatch, math.MaxInt, time.Now().Add(learnedLife)}
	if errors.Is(err, kafka.UnsupportedVersion) {
		return hidden, nil
	}
	if err != nil {
		return limit{}, err
	}
	for _, resource := range message.(*describeconfigs.Response).Resources {
		if kafka.Error(resource.ErrorCode) == kafka.UnknownTopicOrPartition {
			return limit{}, kafka.UnknownTopicOrPartition
		}
		for _, entry := range resource.ConfigEntries {
			if bytes, err := strconv.Atoi(entry.ConfigValue); err == nil && entry.ConfigName == maxBytesSetting {
				return limit{min(bytes, fullBatch), min(bytes, fullBatch), bytes, time.Now().Add(describedLife)}, nil
			}
		}
	}
	return hidden, nil
}
