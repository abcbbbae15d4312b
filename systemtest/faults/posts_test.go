//go:build unix

package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/stream/broker"
	"hybridseg/systemtest/testenv"
)

// A post is an invented one, with the partition that it is meant for.
type post struct {
	ID     string    `json:"id,omitempty"`
	Time   time.Time `json:"created_at"`
	Author string    `json:"author_id"`
	Text   string    `json:"text"`
	Lang   string    `json:"lang,omitempty"`

	partition int
	notice    string // if set, the record is this and no post
}

// An origin is where a record lies in the input topic.
type origin struct {
	Partition int
	Offset    int64
}

var (
	places    = []string{"Lisbon", "New Zealand", "Port Verrin", "Tokyo", "Chicago", "Nairobi", "Buenos Aires", "Oslo", "Dublin"}
	people    = []string{"Dara Quill", "Maria Okafor", "Tom Brennan", "Priya Raman", "Jonas Keller"}
	sentences = []string{
		"just landed in %s with %s", "the weather in %s is lovely, says %s", "we are flying to %s to meet %s tomorrow",
		"huge crowd in %s tonight for %s", "anyone in %s know where %s is playing?",
	}
)

const (
	postInterval = 500 * time.Millisecond
	noticeID     = "1" // of no post
	notice       = `{"delete": {"status": {"id_str": "` + noticeID + `"}}}`
)

// invent returns the posts of the next stretch of time, dealt over some partitions or else over all.
// One in five has no id, so that a batch which is stored twice shows in the counts.
func (r *rig) invent(span time.Duration, partitions ...int) []post {
	if partitions == nil {
		partitions = r.everyPartition()
	}
	var posts []post
	for end := r.clock.Add(span); r.clock.Before(end); r.clock = r.clock.Add(postInterval) {
		p := r.postAt(r.clock, partitions[r.serial%len(partitions)])
		if r.random.IntN(5) == 0 {
			p.ID = ""
		}
		posts = append(posts, p)
	}
	return posts
}

func (r *rig) postAt(at time.Time, partition int) post {
	r.serial++
	text := fmt.Sprintf(pick(r, sentences), pick(r, places), pick(r, people))
	return post{ID: fmt.Sprint(1_000_000 + r.serial), Time: at, Author: fmt.Sprint("author", r.random.IntN(300)), Text: text, partition: partition}
}

func pick[T any](r *rig, choices []T) T { return choices[r.random.IntN(len(choices))] }

func (r *rig) everyPartition() []int {
	all := make([]int, r.partitions)
	for i := range all {
		all[i] = i
	}
	return all
}

// newProducer returns a client of another library than the consumer's, and an idempotent one.
func (r *rig) newProducer(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options,
		kgo.SeedBrokers(r.kafka.Addr), kgo.Dialer(r.kafka.Dial), kgo.DefaultProduceTopic(r.input()),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0), kgo.MetadataMinAge(50*time.Millisecond),
		kgo.UnknownTopicRetries(-1), kgo.ProducerBatchMaxBytes(broker.MaxInputBytes))...)
	r.must(err)
	r.Cleanup(client.Close)
	return client
}

func (r *rig) records(posts []post) []*kgo.Record {
	records := make([]*kgo.Record, len(posts))
	for i, p := range posts {
		value, err := json.Marshal(p)
		r.must(err)
		if p.notice != "" {
			value = []byte(p.notice)
		}
		records[i] = &kgo.Record{Partition: int32(p.partition), Value: value}
	}
	return records
}

func (r *rig) produce(with *kgo.Client, records ...*kgo.Record) {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), testenv.Patience)
	defer cancel()
	r.must(with.ProduceSync(ctx, records...).FirstErr())
}

// send produces posts that must count.
func (r *rig) send(posts ...post) {
	r.Helper()
	r.produce(r.producer, r.records(posts)...)
	r.counted = append(r.counted, posts...)
}

// flow sends the next stretch of time as a live stream would: never further out of order, from one
// partition to another, than the grace allows.
func (r *rig) flow(span time.Duration, partitions ...int) {
	r.Helper()
	for end := r.clock.Add(span); r.clock.Before(end); {
		r.send(r.invent(min(r.grace, end.Sub(r.clock)), partitions...)...)
	}
}

// resend produces copies of those posts that have an id. They must not count again.
func (r *rig) resend(posts ...post) {
	r.Helper()
	posts = slices.DeleteFunc(slices.Clone(posts), func(p post) bool { return p.ID == "" || p.notice != "" })
	r.produce(r.producer, r.records(posts)...)
	r.copies += len(posts)
}

// sendBad produces a record that must be rejected.
func (r *rig) sendBad(reason string, record *kgo.Record) {
	r.Helper()
	r.produce(r.producer, record)
	r.rejections[origin{int(record.Partition), record.Offset}] = reason
}

func (r *rig) sendMisdated(reason string, at time.Time, partition int) {
	r.Helper()
	r.sendBad(reason, r.records([]post{r.postAt(at, partition)})[0])
}

// transact produces posts in a transaction. They count only if end commits it.
func (r *rig) transact(posts []post) (end func(commit bool)) {
	r.Helper()
	r.serial++
	producer := r.newProducer(kgo.TransactionalID(fmt.Sprint(r.name, "-", r.serial)), kgo.TransactionTimeout(5*time.Minute))
	r.must(producer.BeginTransaction())
	r.produce(producer, r.records(posts)...)
	return func(commit bool) {
		r.Helper()
		r.must(producer.EndTransaction(r.Context(), kgo.TransactionEndTry(commit)))
		producer.Close()
		if commit {
			r.counted = append(r.counted, posts...)
		}
	}
}

func (r *rig) addPartitions(more int) {
	r.Helper()
	r.partitions += more
	r.persist("more partitions", func() error {
		if count, err := broker.PartitionsNow(r.Context(), r.kafka.Client, r.input()); err != nil || count == r.partitions {
			return err
		}
		_, err := r.kafka.Client.Client().CreatePartitions(r.Context(), &kafka.CreatePartitionsRequest{
			Topics: []kafka.TopicPartitionsConfig{{Name: r.input(), Count: int32(r.partitions)}},
		})
		return fmt.Errorf("not yet seen: %w", err)
	})
	r.producer = r.newProducer()
}
