package broker

import (
	"context"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/listoffsets"
	"golang.org/x/sync/errgroup"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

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
	offsets := make([]int64, len(partitions))
	var requests errgroup.Group
	requests.SetLimit(requestsAtOnce)
	for i, partition := range partitions {
		requests.Go(func() error {
			return kafkanet.Of(k).WithLeader(ctx, topic, partition, func(leader kafkanet.Leader) (err error) {
				offsets[i], err = log{kafkanet.Of(k), leader}.offset(ctx, at)
				return err
			})
		})
	}
	if err := requests.Wait(); err != nil {
		return nil, failure(k, "topic", topic, err)
	}
	return offsets, nil
}

// A log is a partition as one leader has it. A request fails if the leader's epoch is over.
type log struct {
	cluster *kafkanet.Cluster
	kafkanet.Leader
}

func (l log) ask(ctx context.Context, call kafkanet.Call) (any, error) {
	return l.cluster.AskLeader(ctx, l.Leader, call)
}

func (l log) offset(ctx context.Context, at Position) (int64, error) {
	message, err := l.ask(ctx, kafkanet.Call{Request: &listoffsets.Request{
		ReplicaID: -1, IsolationLevel: int8(at.isolation),
		Topics: []listoffsets.RequestTopic{{Topic: l.Topic, Partitions: []listoffsets.RequestPartition{
			{Partition: l.Partition, CurrentLeaderEpoch: l.Epoch, Timestamp: at.timestamp},
		}}},
	}})
	if err != nil {
		return 0, err
	}
	topics := message.(*listoffsets.Response).Topics
	if len(topics) == 0 || len(topics[0].Partitions) == 0 {
		return 0, errNoAnswer
	}
	return topics[0].Partitions[0].Offset, kafkanet.Code(topics[0].Partitions[0].ErrorCode)
}
