// Package broker reads and writes Kafka topics where kafka-go's defaults would lose records or
// invent them: writes wait for every replica, and reads leave out aborted transactions.
// Its errors are explained by [access.Kafka.Explain].
package broker

import (
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/internal/access"
)

// MaxRecordBytes is the most that a key and a value may hold together. It leaves room for headers
// within Kafka's default limit of 1 MiB.
const MaxRecordBytes = 1_000_000

// requestTimeout bounds one request to a broker.
const requestTimeout = 10 * time.Second

// NewWriter returns a writer whose WriteMessages returns once all replicas have the messages.
// Each message names its topic. Keys are partitioned as Java's producer does it.
func NewWriter(k *access.Kafka) *kafka.Writer {
	return &kafka.Writer{
		Addr:         kafka.TCP(k.Brokers...),
		Transport:    k.Transport,
		Balancer:     kafka.Murmur2Balancer{},
		RequiredAcks: kafka.RequireAll,
		BatchSize:    5000,
		BatchBytes:   MaxRecordBytes + 1000,
		BatchTimeout: 2 * time.Millisecond, // every call waits this long for company
		WriteTimeout: requestTimeout,
	}
}
