// Package broker reads and writes Kafka topics where kafka-go's defaults would lose records or
// invent them: writes wait for every replica, and reads leave out aborted transactions.
// Its errors are explained by [access.Kafka.Explain].
package broker

import (
	"context"
	"errors"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/internal/access"
)

// MaxRecordBytes is the most that a key and a value may hold together. It leaves room for headers
// within Kafka's default limit of 1 MiB.
const MaxRecordBytes = 1_000_000

// requestTimeout bounds one request to a broker.
const requestTimeout = 10 * time.Second

// ErrTooLarge says that one record alone is over its topic's limit.
var ErrTooLarge = errors.New("a record is too large")

// A Writer writes with acks=all, and partitions keys as Java's producer does.
type Writer struct {
	OnRetry func(error) // if set, is called before each wait

	kafka  *access.Kafka
	topics []Topic
	writer *kafka.Writer
}

// NewWriter returns a writer that makes any of these topics again if it is deleted.
func NewWriter(k *access.Kafka, topics ...Topic) *Writer {
	return &Writer{kafka: k, topics: topics, writer: &kafka.Writer{
		Addr:         kafka.TCP(k.Brokers...),
		Transport:    k.Transport,
		Balancer:     kafka.Murmur2Balancer{},
		RequiredAcks: kafka.RequireAll,
		MaxAttempts:  1,
		BatchSize:    5000,
		BatchBytes:   MaxRecordBytes + 1000,
		BatchTimeout: 2 * time.Millisecond, // every call waits this long for company
		WriteTimeout: requestTimeout,
	}}
}

// Write returns once all replicas have the messages, each of which names its topic.
func (w *Writer) Write(ctx context.Context, messages []kafka.Message) error {
	for {
		err := w.kafka.Explain(w.writer.WriteMessages(ctx, messages...))
		if errors.Is(err, kafka.MessageSizeTooLarge) {
			return ErrTooLarge
		}
		if err == nil || ctx.Err() != nil || access.Permanent(err) {
			return err
		}
		if IsMissing(err) {
			err = errors.Join(err, EnsureTopics(ctx, w.kafka, w.topics...))
		}
		if w.OnRetry != nil {
			w.OnRetry(err)
		}
		time.Sleep(followRetry)
	}
}

// Limit returns the most bytes of key and value that one record of a topic may have.
func (w *Writer) Limit(context.Context, string) (int, error) { return MaxRecordBytes, nil }

// Close releases the writer.
func (w *Writer) Close() {
	go w.writer.Close() //nolint:errcheck // it waits for abandoned writes
}
