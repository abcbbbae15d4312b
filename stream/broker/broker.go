// Package broker is all that the service does with Kafka: it makes topics, reads and writes them,
// and takes part in a consumer group.
//
// It loses no record and invents none. Writes wait for every replica. Reads leave out aborted
// transactions, and report a [Gap] when a log is no longer the one that was being read. No call
// depends on one particular broker, and none creates a topic by accident.
//
// An error names its topic or group, and [access.Permanent] says whether waiting may cure it.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/segmentio/kafka-go"

	"hybridseg/access"
)

// requestsAtOnce bounds the connections that one call opens to reach a topic's partitions.
const requestsAtOnce = 16

var errNoAnswer = errors.New("its answer leaves out what was asked for")

// failure explains an error and says what it concerns, such as "topic" and "tweets".
func failure(k *access.Kafka, subject, name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%s %s: %w", subject, name, k.Explain(err))
}

// A refusal is an error code with the broker's own words for it, which say more.
type refusal struct {
	code    kafka.Error
	message string
}

func (r refusal) Error() string {
	return r.code.Title() + ": " + cmp.Or(r.message, r.code.Description())
}

func (r refusal) Unwrap() error { return r.code }
