package broker_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"hybridseg/access"
	"hybridseg/stream/broker"
	"hybridseg/systemtest/testenv"
)

const topic = "posts"

// A fake is a cluster of three brokers whose answers a test can script.
type fake struct {
	*testing.T
	cluster *kfake.Cluster
	kafka   *access.Kafka
}

func newFake(t *testing.T, partitions int, config map[string]string, options ...kfake.Opt) fake {
	t.Helper()
	t.Parallel()
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(3), kfake.AllowAutoTopicCreation())...)
	testenv.Must(t, err)
	t.Cleanup(cluster.Close)
	f := fake{T: t, cluster: cluster}
	f.kafka = f.connect()
	f.must(broker.EnsureTopics(t.Context(), f.kafka, broker.Topic{Name: topic, Partitions: partitions, Config: config}))
	return f
}

// connect returns the client that another process would have.
func (f fake) connect() *access.Kafka {
	k, err := access.OpenKafka(access.KafkaConfig{Brokers: f.cluster.ListenAddrs()})
	f.must(err)
	f.Cleanup(k.Close)
	return k
}

func (f fake) must(err error) { f.Helper(); testenv.Must(f, err) }

// script lets answer reply to each request of a kind. If it returns nil, the broker does.
func script[R kmsg.Request](f fake, key kmsg.Key, answer func(R) kmsg.Response) {
	f.cluster.ControlKey(int16(key), func(request kmsg.Request) (kmsg.Response, error, bool) {
		f.cluster.KeepControl()
		response := answer(request.(R))
		return response, nil, response != nil
	})
}

// freeze makes a broker hold every request until the test ends.
func (f fake) freeze(node int32) {
	f.cluster.Control(func(kmsg.Request) (kmsg.Response, error, bool) {
		f.cluster.KeepControl()
		if f.cluster.CurrentNode() == node {
			f.cluster.SleepControl(func() { <-f.Context().Done() })
		}
		return nil, nil, false
	})
}

// numbered returns messages whose values count from first, padded to a size.
func numbered(first, count, size int) []kafka.Message {
	messages := make([]kafka.Message, count)
	for i := range messages {
		messages[i] = kafka.Message{Topic: topic, Key: fmt.Append(nil, first+i), Value: fmt.Appendf(nil, "%0*d", size, first+i)}
	}
	return messages
}

func (f fake) write(messages []kafka.Message) {
	f.Helper()
	f.must(broker.NewWriter(f.kafka).Write(f.Context(), messages))
}

func (f fake) fetch(from broker.Place) broker.Fetched {
	f.Helper()
	fetched, err := broker.Fetch(f.Context(), f.kafka, topic, 0, from)
	f.must(err)
	return fetched
}

func (f fake) readAll() (records []broker.Record) {
	f.Helper()
	now := make(chan struct{})
	close(now)
	f.must(broker.Follower{Kafka: f.kafka, Topic: topic, FromStart: true, Until: now}.Each(f.Context(), func(r broker.Record) error {
		records = append(records, r)
		return nil
	}))
	return records
}

// wantOnce checks that the topic holds the first count numbered messages, once each and in order within a partition.
func (f fake) wantOnce(count int) {
	f.Helper()
	records, last := f.readAll(), map[int]string{}
	for _, r := range records {
		if string(r.Value) <= last[r.Partition] {
			f.Fatalf("key %s is repeated or out of order in partition %d", r.Key, r.Partition)
		}
		last[r.Partition] = string(r.Value)
	}
	if len(records) != count {
		f.Errorf("the topic has %d records, want %d", len(records), count)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	text := fmt.Sprint(err)
	if strings.Contains(text, "--kafka") || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) }) {
		t.Errorf("got %q, want an error that says %q and blames no flag", text, parts)
	}
}

func TestOnlyOurTopicsAreAskedAboutAndNoneIsCreated(t *testing.T) {
	f := newFake(t, 1, nil)
	var asked sync.Map
	script(f, kmsg.Metadata, func(request *kmsg.MetadataRequest) kmsg.Response {
		if request.Topics == nil {
			t.Error("a request for every topic")
		}
		for _, named := range request.Topics {
			asked.Store(*named.Topic, true)
		}
		return nil
	})
	f.must(f.kafka.Check(t.Context()))
	_, fetchErr := broker.Fetch(t.Context(), f.kafka, "absent", 0, broker.Place{})
	_, offsetsErr := broker.Offsets(t.Context(), f.kafka, "absent", broker.End)
	_, countErr := broker.PartitionsNow(t.Context(), f.kafka, "absent")
	for _, err := range []error{fetchErr, offsetsErr, countErr} {
		if wantError(t, err, "topic absent", "does not exist"); !broker.IsMissing(err) {
			t.Errorf("%v is not IsMissing", err)
		}
	}
	if _, ok := asked.Load("absent"); !ok || f.cluster.TopicInfo("absent") != nil {
		t.Errorf("asked about the topic: %v; it is now %v", ok, f.cluster.TopicInfo("absent"))
	}
}

func TestAFrozenBrokerGivesWay(t *testing.T) {
	f := newFake(t, 1, nil, kfake.SleepOutOfOrder())
	f.must(f.cluster.MoveTopicPartition(topic, 0, 0))
	f.write(numbered(0, 5, 4))
	place := f.fetch(broker.Place{}).Next

	f.freeze(0) // the first seed, and the leader
	f.must(f.connect().Check(t.Context()))
	writer := broker.NewWriter(f.kafka)
	writer.OnRetry = func(err error) { t.Errorf("the write waited for its timeout: %v", err) }
	written := make(chan error)
	go func() { written <- writer.Write(t.Context(), numbered(5, 5, 4)) }()
	f.must(f.cluster.MoveTopicPartition(topic, 0, 1))
	f.must(<-written)
	if fetched := f.fetch(place); len(fetched.Records) != 5 || fetched.Gap != nil {
		t.Errorf("after the failover, got %d records and the gap %v", len(fetched.Records), fetched.Gap)
	}
}

// Some hosted services lack requests, and Kafka 2.4 has no topic ids.
func TestABrokerWithFewerRequestsIsEnough(t *testing.T) {
	versions := kversion.V2_4_0()
	versions.SetMaxKeyVersion(int16(kmsg.DescribeConfigs), -1)
	versions.SetMaxKeyVersion(int16(kmsg.OffsetForLeaderEpoch), -1)
	f := newFake(t, 1, nil, kfake.MaxVersions(versions))
	f.write(numbered(0, 5, 4))
	place := f.fetch(broker.Place{}).Next
	f.must(f.cluster.MoveTopicPartition(topic, 0, (f.cluster.LeaderFor(topic, 0)+1)%3))
	f.write(numbered(5, 5, 4))
	if fetched := f.fetch(place); len(fetched.Records) != 5 || !strings.HasPrefix(place.Log, ".") {
		t.Errorf("from %+v, got %+v", place, fetched)
	}
}

func TestASlowBrokerIsWaitedFor(t *testing.T) {
	f := newFake(t, 1, nil)
	script(f, kmsg.Metadata, func(*kmsg.MetadataRequest) kmsg.Response {
		f.cluster.SleepControl(func() { time.Sleep(2 * time.Second) })
		return nil
	})
	if partitions, err := broker.Partitions(t.Context(), f.connect(), topic); partitions != 1 || err != nil {
		t.Errorf("got %d partitions (%v)", partitions, err)
	}
}

func TestFlagsAreBlamedOnlyUntilABrokerHasAnswered(t *testing.T) {
	f := newFake(t, 1, nil)
	f.cluster.ControlKey(int16(kmsg.Metadata), func(kmsg.Request) (kmsg.Response, error, bool) {
		f.cluster.KeepControl()
		return nil, fmt.Errorf("hang up"), true
	})
	_, err := broker.PartitionsNow(t.Context(), f.kafka, topic)
	wantError(t, err, "topic posts", "closed the connection")
	if err := f.connect().Check(t.Context()); !strings.Contains(fmt.Sprint(err), "--kafka-sasl") {
		t.Errorf("a first request that is hung up on gave %v", err)
	}
}
