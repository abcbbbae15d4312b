package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/listoffsets"

	"hybridseg/internal/access"
	"hybridseg/stream/post"
)

// MaxInputBytes is the size of batch that an input topic should accept. It is above the limit on
// a record, so that a record past the limit is rejected with a reason that the operator can read.
const MaxInputBytes = post.MaxRecordBytes + 1<<20

// A Topic says how to create a topic that is missing.
type Topic struct {
	Name       string
	Partitions int               // 0 is the broker's default
	MaxBytes   int               // of a batch; 0 is the broker's default
	Config     map[string]string // further settings
}

// IsMissing reports whether an error says that a topic does not exist.
func IsMissing(err error) bool { return errors.Is(err, kafka.UnknownTopicOrPartition) }

// InputTopic describes a topic for posts.
func InputTopic(name string) Topic { return Topic{Name: name, MaxBytes: MaxInputBytes} }

// EnsureTopics creates the topics that are missing. A refusal is not a permanent error, since an
// administrator may yet create the topic.
func EnsureTopics(ctx context.Context, k *access.Kafka, topics ...Topic) error {
	for _, topic := range topics {
		_, err := Partitions(ctx, k, topic.Name)
		if errors.Is(err, kafka.UnknownTopicOrPartition) {
			err = create(ctx, k, topic)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func create(ctx context.Context, k *access.Kafka, topic Topic) error {
	config := kafka.TopicConfig{Topic: topic.Name, NumPartitions: -1, ReplicationFactor: -1}
	if topic.Partitions > 0 {
		config.NumPartitions = topic.Partitions
	}
	if topic.MaxBytes > 0 {
		config.ConfigEntries = []kafka.ConfigEntry{{ConfigName: "max.message.bytes", ConfigValue: strconv.Itoa(topic.MaxBytes)}}
	}
	for name, value := range topic.Config {
		config.ConfigEntries = append(config.ConfigEntries, kafka.ConfigEntry{ConfigName: name, ConfigValue: value})
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := k.Client().CreateTopics(ctx, &kafka.CreateTopicsRequest{Topics: []kafka.TopicConfig{config}})
	if err != nil {
		return k.Explain(err)
	}
	switch refusal := response.Errors[topic.Name]; {
	case refusal == nil, errors.Is(refusal, kafka.TopicAlreadyExists):
		return nil
	case errors.Is(refusal, kafka.TopicAuthorizationFailed):
		return fmt.Errorf("topic %s is missing or hidden from this user (%w): create it, or check the ACLs", topic.Name, refusal)
	default:
		return fmt.Errorf("topic %s is missing and the broker will not create it (%w): please create it", topic.Name, refusal)
	}
}

// Partitions returns how many partitions a topic had when the transport last asked, which it does
// about every second.
func Partitions(ctx context.Context, k *access.Kafka, topic string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := k.Client().Metadata(ctx, &kafka.MetadataRequest{Topics: []string{topic}})
	if err != nil {
		return 0, k.Explain(err)
	}
	if err := response.Topics[0].Error; err != nil {
		return 0, fmt.Errorf("topic %s: %w", topic, k.Explain(err))
	}
	return len(response.Topics[0].Partitions), nil
}

// PartitionsNow is like [Partitions], but asks a broker, on a new connection.
func PartitionsNow(ctx context.Context, k *access.Kafka, topic string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	known, err := k.Client().Metadata(ctx, &kafka.MetadataRequest{Topics: []string{}})
	if err != nil || len(known.Brokers) == 0 {
		return 0, k.Explain(cmp.Or[error](err, kafka.BrokerNotAvailable))
	}
	live := known.Brokers[rand.IntN(len(known.Brokers))]
	conn, err := k.Dialer.DialContext(ctx, "tcp", net.JoinHostPort(live.Host, strconv.Itoa(live.Port)))
	if err != nil {
		return 0, k.Explain(err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // on return at the latest
	partitions, err := conn.ReadPartitions(topic)
	return len(partitions), k.Explain(err)
}

// A Position is a place in every partition of a topic.
type Position struct {
	timestamp int64
	isolation kafka.IsolationLevel
}

var (
	// Start is the oldest record that retention has left.
	Start = Position{kafka.FirstOffset, kafka.ReadUncommitted}
	// End follows the last record, even one of a transaction that is still open.
	End = Position{kafka.LastOffset, kafka.ReadUncommitted}
	// Stable is the first record of an open transaction, or else End.
	Stable = Position{kafka.LastOffset, kafka.ReadCommitted}
)

// Since is the first record stamped t or later. Its offset is -1 where there is none.
func Since(t time.Time) Position { return Position{max(t.UnixMilli(), 0), kafka.ReadCommitted} }

// Offsets returns the offset of a position in each partition of a topic.
func Offsets(ctx context.Context, k *access.Kafka, topic string, at Position) ([]int64, error) {
	count, err := Partitions(ctx, k, topic)
	if err != nil {
		return nil, err
	}
	partitions := make([]int, count)
	for i := range partitions {
		partitions[i] = i
	}
	return OffsetsIn(ctx, k, topic, at, partitions...)
}

// OffsetsIn returns the offset of a position in each of the given partitions, in their order.
func OffsetsIn(ctx context.Context, k *access.Kafka, topic string, at Position, partitions ...int) ([]int64, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	offsets := make([]int64, len(partitions))
	// One at a time: kafka-go would send them singly anyway, each on a connection of its own.
	for i, partition := range partitions {
		message, err := k.Transport.RoundTrip(ctx, kafka.TCP(k.Brokers...), &listoffsets.Request{
			ReplicaID:      -1,
			IsolationLevel: int8(at.isolation),
			Topics: []listoffsets.RequestTopic{{Topic: topic, Partitions: []listoffsets.RequestPartition{
				{Partition: int32(partition), CurrentLeaderEpoch: -1, Timestamp: at.timestamp},
			}}},
		})
		if err != nil {
			return nil, k.Explain(err)
		}
		answer := message.(*listoffsets.Response).Topics[0].Partitions[0]
		if answer.ErrorCode != 0 {
			return nil, k.Explain(kafka.Error(answer.ErrorCode))
		}
		offsets[i] = answer.Offset
	}
	return offsets, nil
}
