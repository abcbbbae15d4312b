package broker_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/stream/broker"
)

var smallLimit = map[string]string{"max.message.bytes": "5000"}

func TestKeysGoWhereJavaSendsThem(t *testing.T) {
	f := newFake(t, 7, nil)
	f.write(numbered(0, 100, 4))
	java := kgo.StickyKeyPartitioner(nil).ForTopic(topic)
	for _, r := range f.readAll() {
		if want := java.Partition(&kgo.Record{Key: r.Key}, 7); r.Partition != want {
			t.Errorf("key %s is in partition %d, want %d", r.Key, r.Partition, want)
		}
	}
}

func TestBatchesFitTheTopicsLimit(t *testing.T) {
	for name, hidden := range map[string]bool{"described": false, "learned": true} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t, 3, smallLimit)
			if hidden {
				script(f, kmsg.DescribeConfigs, func(request *kmsg.DescribeConfigsRequest) kmsg.Response {
					return &kmsg.DescribeConfigsResponse{Version: request.Version,
						Resources: []kmsg.DescribeConfigsResponseResource{{ErrorCode: int16(kafka.TopicAuthorizationFailed)}}}
				})
			}
			writer := broker.NewWriter(f.kafka)
			writer.OnRetry = func(err error) { t.Errorf("waited for %v", err) }
			// A caller that cuts its record to the limit gets through in the end.
			record := numbered(0, 1, 100_000)
			record[0].Headers = []kafka.Header{{Key: "padding", Value: make([]byte, 193)}}
			for err := writer.Write(t.Context(), record); err != nil; err = writer.Write(t.Context(), record) {
				wantError(t, err, "topic posts", "max.message.bytes")
				limit, limitErr := writer.Limit(t.Context(), topic)
				if !errors.Is(err, broker.ErrTooLarge) || limitErr != nil || limit >= len(record[0].Value) || limit < 3300 {
					t.Fatalf("after %v, the limit is %d (%v)", err, limit, limitErr)
				}
				record[0].Value = record[0].Value[:limit-len(record[0].Key)]
			}
			f.must(f.cluster.DeleteRecords(topic, int32(f.readAll()[0].Partition), 1))

			writer = broker.NewWriter(f.kafka)
			f.must(writer.Write(t.Context(), numbered(0, 500, 300)))
			f.wantOnce(500)
			if limit, err := writer.Limit(t.Context(), topic); limit < 4600 {
				t.Errorf("batches of small records have lowered the limit to %d (%v)", limit, err)
			}
		})
	}
}

func TestNothingIsSentIfARecordIsKnownToBeTooLarge(t *testing.T) {
	f := newFake(t, 3, smallLimit)
	err := broker.NewWriter(f.kafka).Write(t.Context(), append(numbered(0, 20, 10), numbered(20, 1, 6000)...))
	if wantError(t, err, "topic posts", "5000"); !errors.Is(err, broker.ErrTooLarge) {
		t.Errorf("%v is not ErrTooLarge", err)
	}
	f.wantOnce(0)
}

func TestAStallRepeatsOnlyWhatIsNotAcknowledged(t *testing.T) {
	f := newFake(t, 3, smallLimit)
	var stalled atomic.Bool
	var batches atomic.Int32
	stalled.Store(true)
	script(f, kmsg.Produce, func(request *kmsg.ProduceRequest) kmsg.Response {
		if request.Topics[0].Partitions[0].Partition != 1 || batches.Add(1) <= 2 || !stalled.Load() {
			return nil
		}
		answer := kmsg.ProduceResponseTopicPartition{Partition: 1, ErrorCode: int16(kafka.NotEnoughReplicas)}
		return &kmsg.ProduceResponse{Version: request.Version, Topics: []kmsg.ProduceResponseTopic{{Topic: topic, Partitions: []kmsg.ProduceResponseTopicPartition{answer}}}}
	})
	// The caller gives up at the second wait, and then asks for the same messages and some more.
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	writer, waits := broker.NewWriter(f.kafka), 0
	writer.OnRetry = func(err error) {
		wantError(t, err, "topic posts", "min.insync.replicas")
		if waits++; waits == 2 {
			giveUp()
		}
		stalled.Store(waits < 4)
	}
	wantError(t, writer.Write(ctx, numbered(0, 400, 300)), "min.insync.replicas")
	f.must(writer.Write(t.Context(), numbered(0, 500, 300)))
	if f.wantOnce(500); waits != 4 {
		t.Errorf("waited %d times, want 4", waits)
	}
	f.must(writer.Write(t.Context(), numbered(0, 500, 300)))
	if got := len(f.readAll()); got != 1000 {
		t.Errorf("a write that follows a success left %d records, want 1000", got)
	}
}

func TestADeletedTopicIsMadeAgainOnlyIfItIsOurs(t *testing.T) {
	f := newFake(t, 1, nil)
	ours := broker.NewWriter(f.kafka, broker.Topic{Name: topic, Partitions: 2, MaxBytes: 5000})
	f.must(ours.Write(t.Context(), numbered(0, 5, 4)))
	f.must(f.cluster.DeleteTopic(topic))

	ctx, cancel := context.WithCancel(t.Context())
	stranger := broker.NewWriter(f.kafka)
	stranger.OnRetry = func(error) { cancel() }
	wantError(t, stranger.Write(ctx, numbered(0, 5, 4)), "topic posts", "does not exist")

	f.must(ours.Write(t.Context(), numbered(0, 9, 4)))
	f.wantOnce(9)
	partitions, err := broker.PartitionsNow(t.Context(), f.kafka, topic)
	f.must(err)
	if limit, err := stranger.Limit(t.Context(), topic); partitions != 2 || limit > 5000 || err != nil {
		t.Errorf("the new topic has %d partitions and a limit of %d (%v)", partitions, limit, err)
	}
}
