//go:build unix

package faults

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/stream"
	"hybridseg/stream/broker"
)

func TestAnEmptyPartitionHoldsNothingBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, soon)
	r.joinAll(1)
	r.flow(3*time.Minute, 0, 1)
	r.finish(0, 1)
}

func TestAPartitionOfNothingButNoticesHoldsNothingBack(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(1)
	go func() {
		for ctx := t.Context(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			r.producer.ProduceSync(ctx, &kgo.Record{Partition: 1, Value: []byte(notice)})
		}
	}()
	r.flow(2*time.Minute, 0)
	r.waitFor("a window to close", func(s *stream.Status) bool {
		return len(s.Windows) > 0 && s.Windows[0].Start.After(r.counted[0].Time)
	})
}

func TestATopicThatIsMadeAnewWithFewerPartitionsIsReported(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(time.Minute)
	r.settle()
	r.leave(r.consumers[0])
	_, err := r.kafka.Client.Client().DeleteTopics(t.Context(), &kafka.DeleteTopicsRequest{Topics: []string{r.input()}})
	r.must(err)
	r.persist("a smaller topic", func() error {
		if count, _ := broker.PartitionsNow(t.Context(), r.kafka.Client, r.input()); count == 1 {
			return nil
		}
		return fmt.Errorf("not yet seen: %w", broker.EnsureTopics(t.Context(), r.kafka.Client, broker.Topic{Name: r.input(), Partitions: 1}))
	})
	r.expect(r.runCommand(), 1, "had 2 partitions and now has 1", "hybridseg reset")
}

func TestAPartitionRunsAnHourAhead(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.window, r.slide = 5*time.Minute, 5*time.Minute
	var posts [2][]post
	for i, p := range r.invent(time.Hour) {
		if i%3 == 0 {
			posts[p.partition] = append(posts[p.partition], p)
		}
	}
	r.joinAll(1)
	r.send(posts[0]...)
	r.waitFor("partition 0 to run ahead", func(s *stream.Status) bool { return !s.Partitions[0].Watermark.IsZero() })
	r.send(posts[1]...)
	end := r.closeAll()
	r.waitMetric("partly_late_total", 0)
	r.verify(end)
}

func TestPartitionsAreAdded(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(2)
	r.flow(2 * time.Minute)
	r.addPartitions(2)
	r.flow(3 * time.Minute)
	r.finish()
}

func TestALongBacklogIsReadInBoundedMemory(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.window, r.slide = 20*time.Second, 20*time.Second
	const windows = 120
	for i := range 10 * windows {
		r.counted = append(r.counted, r.postAt(r.clock, i%2))
		r.clock = r.clock.Add(r.slide / 10)
	}
	r.produce(r.producer, r.records(r.counted)...)
	r.join()

	most := 0
	r.waitFor("the backlog to be read", func(s *stream.Status) bool {
		panes, err := r.redis.Client.Client.Keys(t.Context(), "*:pane:*").Result()
		r.must(err)
		most = max(most, len(panes))
		return r.caughtUp(s)
	})
	// A partition is paused between batches, and one batch may fill 32 panes.
	if most == 0 || most > 40 {
		t.Errorf("Redis held up to %d of the %d panes", most, windows)
	}
	r.finish()
	panes, err := r.redis.Client.Client.Keys(t.Context(), "*:pane:*").Result()
	if err != nil || len(panes) != 1 {
		t.Errorf("only the last posts' pane should be left, but Redis has %q (%v)", panes, err)
	}
}

// expire deletes a partition's records before an offset, as retention would.
func (r *rig) expire(partition int, before int64) {
	r.Helper()
	deletion := kmsg.NewPtrDeleteRecordsRequest()
	deletion.Topics = []kmsg.DeleteRecordsRequestTopic{{
		Topic: r.input(), Partitions: []kmsg.DeleteRecordsRequestTopicPartition{{Partition: int32(partition), Offset: before}},
	}}
	response, err := deletion.RequestWith(r.Context(), r.producer)
	r.must(err)
	r.must(kerr.ErrorForCode(response.Topics[0].Partitions[0].ErrorCode))
}

func TestOffsetsLostToRetentionAreReported(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.settle()
	r.leave(r.consumers[0])

	read, lost := int64(len(r.counted)), r.records(r.invent(time.Minute))
	r.produce(r.producer, lost...)
	r.flow(2 * time.Minute)
	r.expire(0, read+int64(len(lost)))
	r.rejections[origin{0, read}] = "lost"

	r.join().WaitForLog(`level=ERROR msg="records are lost"`)
	r.waitMetric("offsets_lost_total", len(lost))
	r.finish()
}

func TestOnlyCommittedTransactionsCount(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, soon)
	r.joinAll(1)
	r.flow(time.Minute)
	r.transact(r.invent(r.grace))(false)
	r.transact(r.invent(r.grace))(true)

	// An open transaction is a backlog, however long it takes.
	opened := r.clock
	endFirst := r.transact(r.invent(r.grace, 1))
	endSecond := r.transact(r.invent(r.grace, 1))
	r.flow(2*time.Minute, 0)
	r.waitFor("partition 0 to pass the transactions", func(s *stream.Status) bool {
		// Kafka writes a commit's marker after it has answered, so the last may land among these records.
		lag := s.Partitions[1].Lag
		return s.Partitions[0].Watermark.After(opened.Add(r.grace)) && lag >= 80 &&
			slices.Contains(s.WaitingFor, fmt.Sprint("partition 1, which has a backlog of ", lag))
	})
	time.Sleep(3 * r.idle)
	endFirst(true)
	endSecond(false)
	r.finish()
}
