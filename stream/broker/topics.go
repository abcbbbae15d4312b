package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/createtopics"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
	"hybridseg/stream/post"
)

// MaxInputBytes is the size of batch that an input topic should accept. It is above the limit on
// a record, so that a record past the limit is rejected with a reason that the operator can read.
const MaxInputBytes = post.MaxRecordBytes + 1<<20

const (
	maxBytesSetting = "max.message.bytes"
	createWait      = 5 * time.Second
)

// A Topic says how to create a topic that is missing.
type Topic struct {
	Name       string
	Partitions int               // 0 is the broker's default
	MaxBytes   int               // of a batch; 0 is the broker's default
	Config     map[string]string // further settings, such as cleanup.policy
}

// InputTopic describes a topic for posts.
func InputTopic(name string) Topic { return Topic{Name: name, MaxBytes: MaxInputBytes} }

// IsMissing reports whether an error says that a topic does not exist.
func IsMissing(err error) bool { return errors.Is(err, kafka.UnknownTopicOrPartition) }

// EnsureTopics creates the topics that are missing. A refusal is not a permanent error, since an
// administrator may yet create the topic.
func EnsureTopics(ctx context.Context, k *access.Kafka, topics ...Topic) error {
	for _, topic := range topics {
		_, err := PartitionsNow(ctx, k, topic.Name)
		if IsMissing(err) {
			err = create(ctx, k, topic)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func create(ctx context.Context, k *access.Kafka, topic Topic) error {
	message, err := kafkanet.Of(k).AskAny(ctx, topic.request)
	if err == nil && errors.Is(creationRefusal(message), kafka.NotController) {
		message, err = kafkanet.Of(k).AskController(ctx, topic.request())
	}
	if err != nil {
		return failure(k, "create topic", topic.Name, err)
	}
	if refusal := creationRefusal(message); refusal != nil && !errors.Is(refusal, kafka.TopicAlreadyExists) {
		return fmt.Errorf("topic %s is missing and the broker will not create it (%w): please create it", topic.Name, refusal)
	}
	// The brokers hear of it a moment after the controller has answered.
	for deadline := time.Now().Add(createWait); ; {
		_, err := PartitionsNow(ctx, k, topic.Name)
		pending := IsMissing(err) || errors.Is(err, kafka.LeaderNotAvailable)
		if !pending || time.Now().After(deadline) || kafkanet.Sleep(ctx, 20*time.Millisecond) != nil {
			return err
		}
	}
}

func (t Topic) request() any {
	topic := createtopics.RequestTopic{Name: t.Name, NumPartitions: int32(cmp.Or(t.Partitions, -1)), ReplicationFactor: -1}
	if t.MaxBytes > 0 {
		topic.Configs = []createtopics.RequestConfig{{Name: maxBytesSetting, Value: strconv.Itoa(t.MaxBytes)}}
	}
	for name, value := range t.Config {
		topic.Configs = append(topic.Configs, createtopics.RequestConfig{Name: name, Value: value})
	}
	return &createtopics.Request{Topics: []createtopics.RequestTopic{topic}, TimeoutMs: int32(createWait.Milliseconds())}
}

func creationRefusal(response any) error {
	for _, topic := range response.(*createtopics.Response).Topics {
		if topic.ErrorCode != 0 {
			return refusal{kafka.Error(topic.ErrorCode), topic.ErrorMessage}
		}
	}
	return nil
}

// Partitions returns how many partitions a topic had at most two seconds ago.
func Partitions(ctx context.Context, k *access.Kafka, topic string) (int, error) {
	described, err := kafkanet.Of(k).Topic(ctx, topic)
	return len(described.Leaders), failure(k, "topic", topic, err)
}

// PartitionsNow is like [Partitions], but asks a broker.
func PartitionsNow(ctx context.Context, k *access.Kafka, topic string) (int, error) {
	described, err := kafkanet.Of(k).TopicNow(ctx, topic)
	return len(described.Leaders), failure(k, "topic", topic, err)
}
