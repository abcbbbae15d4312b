package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/produce"
	"golang.org/x/sync/errgroup"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

const (
	// replicationWait is how long a leader may wait for its replicas. It outlasts the time that a
	// cluster takes to drop a frozen one, since a batch that times out is written and must be sent again.
	replicationWait = 30 * time.Second

	firstBackoff, lastBackoff = 100 * time.Millisecond, 2 * time.Second
)

// A Writer writes with acks=all, and partitions keys as Java's producer does. It is safe for concurrent use.
type Writer struct {
	OnRetry func(error) // if set, Write calls it before each wait

	kafka  *access.Kafka
	topics []Topic

	mutex      sync.Mutex
	limits     map[string]limit // by topic
	unfinished unfinished
}

// NewWriter returns a writer that makes any of these topics again, with its settings, if it is deleted.
func NewWriter(k *access.Kafka, topics ...Topic) *Writer {
	return &Writer{kafka: k, topics: topics, limits: map[string]limit{}}
}

// Close forgets what the writer has learned. The connections belong to the [access.Kafka].
func (w *Writer) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	clear(w.limits)
	w.unfinished = unfinished{}
}

// Write returns once all replicas have the messages, in their order within each partition. Each
// message names its topic; a nil Value is a tombstone, and a zero Time is the present.
//
// What is not yet acknowledged is tried again until ctx ends, the failure is permanent, or a record
// is [ErrTooLarge]. If a record is known to be too large, nothing is sent. If a call
// fails and the next begins with the same messages, it leaves out those that were acknowledged.
func (w *Writer) Write(ctx context.Context, messages []kafka.Message) error {
	pending := w.resume(messages)
	err := w.persist(ctx, pending)
	if err != nil {
		w.suspend(messages, pending)
	}
	return err
}

func (w *Writer) persist(ctx context.Context, pending map[string][]*kafka.Message) error {
	for backoff := firstBackoff; ; backoff = min(2*backoff, lastBackoff) {
		err := w.attempt(ctx, pending)
		if err == nil || isFinal(err) || ctx.Err() != nil {
			return err
		}
		if w.OnRetry != nil {
			w.OnRetry(err)
		}
		if kafkanet.Sleep(ctx, backoff) != nil {
			return fmt.Errorf("%w (%w)", err, ctx.Err())
		}
	}
}

func isFinal(err error) bool { return errors.Is(err, ErrTooLarge) || access.Permanent(err) }

// A queue is the messages for one partition that are not yet acknowledged.
type queue struct {
	topic     string
	partition int
	messages  []*kafka.Message
	err       error
}

// attempt sends to every partition as far as it can, and leaves the rest in pending.
func (w *Writer) attempt(ctx context.Context, pending map[string][]*kafka.Message) error {
	var queues []queue
	for _, topic := range slices.Sorted(maps.Keys(pending)) {
		more, err := w.route(ctx, topic, pending[topic])
		if IsMissing(err) {
			if err := w.makeAgain(ctx, topic); err != nil {
				return err
			}
			more, err = w.route(ctx, topic, pending[topic])
		}
		if err != nil {
			return writeFailure(w.kafka, topic, err)
		}
		queues = append(queues, more...)
	}
	var sending errgroup.Group
	sending.SetLimit(requestsAtOnce)
	for i := range queues {
		sending.Go(func() error {
			queues[i].err = w.drain(ctx, &queues[i])
			return nil
		})
	}
	_ = sending.Wait() // each queue has its own error

	clear(pending)
	var worst error
	for _, q := range queues {
		if q.err != nil {
			pending[q.topic] = append(pending[q.topic], q.messages...)
			if err := writeFailure(w.kafka, q.topic, q.err); worst == nil || isFinal(err) {
				worst = err
			}
		}
	}
	return worst
}

func writeFailure(k *access.Kafka, topic string, err error) error {
	if errors.Is(err, ErrTooLarge) {
		return err
	}
	return failure(k, "write to topic", topic, err)
}

func (w *Writer) makeAgain(ctx context.Context, name string) error {
	if i := slices.IndexFunc(w.topics, func(t Topic) bool { return t.Name == name }); i >= 0 {
		return EnsureTopics(ctx, w.kafka, w.topics[i])
	}
	return nil
}

// route shares a topic's messages among its partitions. Those without a key go where there is a leader.
func (w *Writer) route(ctx context.Context, name string, messages []*kafka.Message) ([]queue, error) {
	topic, err := kafkanet.Of(w.kafka).Topic(ctx, name)
	if err != nil {
		return nil, err
	}
	known, err := w.limit(ctx, name)
	if err != nil {
		return nil, err
	}
	queues := make([]queue, len(topic.Leaders))
	var all, led []int
	for i, leader := range topic.Leaders {
		queues[i], all = queue{topic: name, partition: i}, append(all, i)
		if leader.Address != "" {
			led = append(led, i)
		}
	}
	for _, m := range messages {
		if err := known.check(m); err != nil {
			return nil, err
		}
		partition := kafka.Murmur2Balancer{}.Balance(*m, all...)
		if m.Key == nil && len(led) > 0 {
			partition = led[rand.IntN(len(led))]
		}
		queues[partition].messages = append(queues[partition].messages, m)
	}
	return slices.DeleteFunc(queues, func(q queue) bool { return len(q.messages) == 0 }), nil
}

func (l limit) check(m *kafka.Message) error {
	if size := batchFraming + recordSize(m); size > l.ceiling {
		return fmt.Errorf("%w for topic %s: it needs %d bytes, and the topic's %s allows at most %d",
			ErrTooLarge, m.Topic, size, maxBytesSetting, l.ceiling)
	}
	return nil
}

// drain sends a queue a batch at a time, which keeps its order, until it is empty or something fails.
func (w *Writer) drain(ctx context.Context, q *queue) error {
	for len(q.messages) > 0 {
		known, err := w.limit(ctx, q.topic)
		if err != nil {
			return err
		}
		if err := known.check(q.messages[0]); err != nil {
			return err
		}
		count, size := 1, batchFraming+recordSize(q.messages[0])
		for ; count < len(q.messages) && size+recordSize(q.messages[count]) <= known.fill; count++ {
			size += recordSize(q.messages[count])
		}
		err = kafkanet.Of(w.kafka).WithLeader(ctx, q.topic, q.partition, func(leader kafkanet.Leader) error {
			return log{kafkanet.Of(w.kafka), leader}.append(ctx, q.messages[:count])
		})
		if errors.Is(err, kafka.MessageSizeTooLarge) || errors.Is(err, kafka.RecordListTooLarge) {
			count, err = 0, w.refused(ctx, q.topic, size, count)
		}
		if err != nil {
			return err
		}
		q.messages = q.messages[count:]
	}
	return nil
}

func (l log) append(ctx context.Context, messages []*kafka.Message) error {
	now := time.Now()
	records := make([]protocol.Record, len(messages))
	for i, m := range messages {
		records[i] = protocol.Record{Time: cmp.Or(m.Time, now), Key: protocol.NewBytes(m.Key), Value: protocol.NewBytes(m.Value), Headers: m.Headers}
	}
	message, err := l.ask(ctx, kafkanet.Call{Wait: replicationWait, Request: &produce.Request{
		Acks: int16(kafka.RequireAll), Timeout: int32(replicationWait.Milliseconds()),
		Topics: []produce.RequestTopic{{Topic: l.Topic, Partitions: []produce.RequestPartition{
			{Partition: l.Partition, RecordSet: protocol.RecordSet{Records: protocol.NewRecordReader(records...)}},
		}}},
	}})
	if err != nil {
		return err
	}
	topics := message.(*produce.Response).Topics
	if len(topics) == 0 || len(topics[0].Partitions) == 0 {
		return errNoAnswer
	}
	if answer := topics[0].Partitions[0]; answer.ErrorCode != 0 {
		return refusal{kafka.Error(answer.ErrorCode), answer.ErrorMessage}
	}
	return nil
}
