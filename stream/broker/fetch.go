package broker

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/access"
	"hybridseg/internal/kafkanet"
)

const (
	fetchBytes = 1 << 20 // a broker sends more if the first batch is larger
	fetchWait  = 250 * time.Millisecond
)

// A Record is one record of a partition.
type Record struct {
	Partition  int
	Offset     int64
	Time       time.Time // the producer's or, on a topic with LogAppendTime, the broker's
	Key, Value []byte
	Headers    []kafka.Header
	After      Place // where to go on after it
}

// Header returns the value of a header, or "".
func (r Record) Header(key string) string {
	for _, h := range r.Headers {
		if h.Key == key {
			return string(h.Value)
		}
	}
	return ""
}

// A Fetched is a stretch of a partition.
type Fetched struct {
	Records []Record
	Gap     *Gap  // if the place asked for is no longer in the log; there are then no records
	Next    Place // where to go on: past the records, and any markers and aborted records after them
	End     int64 // the partition's [End] at the time

	memory *[]byte // the broker's answer, to which the records refer
}

// spareMemory saves a busy consumer from making and collecting a copy of its whole topic.
var spareMemory = sync.Pool{New: func() any { return new([]byte) }}

// Release lends the memory of the records' keys, values and headers to a later fetch. It is optional.
func (f *Fetched) Release() {
	if f.memory != nil {
		spareMemory.Put(f.memory)
	}
	f.Records, f.memory = nil, nil
}

// Fetch returns the committed records from a place on. It waits a moment if there are none, or if
// a quota holds them back.
func Fetch(ctx context.Context, k *access.Kafka, topic string, partition int, from Place) (Fetched, error) {
	var fetched Fetched
	err := kafkanet.Of(k).WithLeader(ctx, topic, partition, func(leader kafkanet.Leader) (err error) {
		l := log{kafkanet.Of(k), leader}
		if fetched, err = l.diverged(ctx, from); err != nil || fetched.Gap != nil {
			return err
		}
		if fetched, err = l.fetch(ctx, from); errors.Is(err, kafka.OffsetOutOfRange) {
			fetched, err = l.outOfRange(ctx, from)
		}
		return err
	})
	if err != nil {
		return Fetched{}, failure(k, "topic", topic, err)
	}
	return fetched, nil
}

func (l log) fetch(ctx context.Context, from Place) (Fetched, error) {
	if l.cluster.FetchDelay(l.Leader) > fetchWait {
		if err := kafkanet.Sleep(ctx, fetchWait); err != nil {
			return Fetched{}, err
		}
		return l.heldBack(ctx, from)
	}
	memory := spareMemory.Get().(*[]byte)
	message, err := l.ask(ctx, kafkanet.Call{Request: l.fetchRequest(from.Offset), Wait: fetchWait, Buffer: memory})
	if err != nil {
		return Fetched{}, err
	}
	response := message.(*kmsg.FetchResponse)
	if err := kafkanet.Code(response.ErrorCode); err != nil {
		return Fetched{}, err
	}
	if len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
		return l.heldBack(ctx, from)
	}
	answer := &response.Topics[0].Partitions[0]
	if err := kafkanet.Code(answer.ErrorCode); err != nil {
		return Fetched{}, err
	}
	fetched := Fetched{Next: l.place(from.Offset), End: answer.HighWatermark, memory: memory}
	err = fetched.readCommitted(answer)
	if len(fetched.Records) == 0 {
		fetched.Release()
	}
	return fetched, err
}

// heldBack is the result while a quota is exceeded. It has the true end, so that the reader does not seem to have caught up.
func (l log) heldBack(ctx context.Context, from Place) (Fetched, error) {
	end, err := l.offset(ctx, End)
	return Fetched{Next: from, End: end}, err
}

func (l log) fetchRequest(offset int64) *kmsg.FetchRequest {
	partition := kmsg.NewFetchRequestTopicPartition()
	partition.Partition, partition.CurrentLeaderEpoch = l.Partition, l.Epoch
	partition.FetchOffset, partition.PartitionMaxBytes = offset, fetchBytes

	request := kmsg.NewPtrFetchRequest()
	request.Version = 13 // names the topic by its id, so that one made again cannot answer for it
	if l.topicID() == "" {
		request.Version = 12
	}
	request.ReplicaID, request.SessionEpoch, request.IsolationLevel = -1, -1, int8(kafka.ReadCommitted)
	request.MaxWaitMillis, request.MinBytes, request.MaxBytes = int32(fetchWait.Milliseconds()), 1, fetchBytes
	request.Topics = []kmsg.FetchRequestTopic{{Topic: l.Topic, TopicID: l.TopicID, Partitions: []kmsg.FetchRequestTopicPartition{partition}}}
	return request
}
