package task

import (
	"context"
	"errors"
	"fmt"

	"github.com/segmentio/kafka-go"
)

// leastLimit is the room that a record needs once all that can be cut from it has been cut.
const leastLimit = 2048

// Send returns once Kafka has the messages. It gives up in the end, so that a consumer which alone
// cannot reach a broker leaves the work to the others.
func (t *Task) Send(ctx context.Context, messages []kafka.Message) error {
	if len(messages) == 0 {
		return nil
	}
	sending, cancel := context.WithTimeout(ctx, 3*t.SessionTimeout)
	defer cancel()
	err := t.writer.Write(sending, messages)
	if cause := t.Troubles.of(t.name); cause != nil && errors.Is(err, context.DeadlineExceeded) {
		return cause
	}
	return err
}

// Limit returns the most bytes of key and value that a record of a topic may have.
func (t *Task) Limit(ctx context.Context, topic string) (int, error) {
	limit, err := t.writer.Limit(ctx, topic)
	if err == nil && limit < leastLimit {
		err = fmt.Errorf("topic %s takes too little in one record: raise its max.message.bytes to %d or more", topic, 2*leastLimit)
	}
	return limit, err
}
