//go:build unix

package faults

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/internal/kafkanet"
	"hybridseg/systemtest/testenv"
)

// A cluster is three Apache Kafka brokers.
type cluster struct {
	kafka   *testenv.Kafka
	brokers []*testenv.Server // by id, less one
}

func TestThreeBrokers(t *testing.T) {
	testenv.Real(t)
	var c cluster
	c.kafka, c.brokers = testenv.StartCluster(t)
	t.Run("the first freezes", c.testFrozenBroker)
	t.Run("one crashes and loses the end of a log", c.testCrash)
}

func (c cluster) newRig(t *testing.T, partitions int) *rig {
	t.Helper()
	direct := &link{&toxiproxy.Proxy{Listen: strings.Join(c.kafka.Client.Brokers, ",")}} // no proxy runs
	own := *c.kafka                                                                      // so that a test can choose the producer's seed
	return newRigOn(t, &own, direct, partitions, soon)
}

// placed describes a topic whose partitions have one replica each, on the brokers with these ids.
func placed(ids ...int) kafka.TopicConfig {
	config := kafka.TopicConfig{NumPartitions: -1, ReplicationFactor: -1}
	for partition, id := range ids {
		config.ReplicaAssignments = append(config.ReplicaAssignments, kafka.ReplicaAssignment{Partition: partition, Replicas: []int{id}})
	}
	return config
}

// leads reports whether a broker leads any partition of a topic.
func (r *rig) leads(server *testenv.Server, topic string) bool {
	described, err := kafkanet.Of(r.kafka.Client).TopicNow(r.Context(), topic)
	r.must(err)
	return slices.ContainsFunc(described.Leaders, func(l kafkanet.Leader) bool { return l.Address == server.Addr() })
}

// The broker that freezes is the first in --brokers, the group's coordinator, and a leader of input and of output.
func (c cluster) testFrozenBroker(t *testing.T) {
	r := c.newRig(t, 3)
	var coordinator int
	r.persist("a coordinator", func() error {
		found, err := r.kafka.Client.Client().FindCoordinator(t.Context(), &kafka.FindCoordinatorRequest{Key: r.name})
		if err != nil {
			return err
		}
		coordinator = found.Coordinator.NodeID - 1
		return found.Error
	})
	frozen, live := c.brokers[coordinator], c.brokers[(coordinator+1)%3]
	r.kafkaLink.Listen = frozen.Addr() + "," + live.Addr()
	r.joinAll(1)
	r.flow(2 * time.Minute)
	r.settle()
	if !r.leads(frozen, r.input()) || !r.leads(frozen, r.output()) {
		t.Fatal("the broker leads too little")
	}

	frozen.Freeze(t)
	defer frozen.Thaw(t)
	testenv.Eventually(t, "the failover", func() bool { return !r.leads(frozen, r.input()) })
	r.kafka.Addr = live.Addr()
	r.producer = r.newProducer()
	r.flow(2 * time.Minute)
	r.settle()
	r.joinAll(1) // one that starts meanwhile
	r.flow(time.Minute)
	end := r.closeAll()
	r.waitMetric("offsets_lost_total", 0)
	r.verify(end)
}

// While the third broker is down, one group's input has no leader, and nor has a partition of another group's output.
func (c cluster) testCrash(t *testing.T) {
	r, stalled, crashing := c.newRig(t, 1), c.newRig(t, 1), c.brokers[2]
	r.remake(r.input(), placed(3))
	stalled.remake(stalled.input(), placed(1))
	stalled.remake(stalled.output(), placed(1, 2, 3))
	other := r.name + "-other"
	r.create(other, placed(3))
	stalled.joinAll(1)
	consumer := r.join()
	r.flow(2 * time.Minute)
	segment := filepath.Join(crashing.Dir, "kafka", r.input()+"-0", "00000000000000000000.log")
	flushed, err := os.Stat(segment)
	r.must(err)
	kept := len(r.counted)
	r.flow(time.Minute)
	r.settle()
	lost := len(r.counted) - kept

	crashing.Kill(t)
	r.must(os.Truncate(segment, flushed.Size()))
	consumer.WaitForLog("topic " + r.input() + ": Kafka at " + r.kafkaLink.Listen + ": partition 0 has no leader")
	producer := testenv.Command{
		Args:  []string{"produce", "-", "--brokers", r.kafkaLink.Listen, "--input-topic", other},
		Stdin: `{"id": "1", "created_at": "2024-03-01T12:00:00Z", "text": "Rain in Oslo"}`,
	}.Start(t)
	producer.WaitForLog("partition 0 has no leader")
	if out, log, _ := r.command("status").Run(t); !strings.Contains(out+log, "has no leader") {
		t.Errorf("status does not give the cause:\n%s", out+log)
	}
	stalled.flow(2 * time.Minute)
	stalled.consumers[0].WaitForLog("write to topic " + stalled.output() + ": Kafka at " + r.kafkaLink.Listen + ": partition 2 has no leader")
	time.Sleep(3 * sessionTimeout) // after which the consumer begins the publication again
	if log := consumer.Stderr() + producer.Stderr(); strings.Contains(log, "--kafka") {
		t.Errorf("a flag is blamed:\n%s", log)
	}

	// The log grows past the consumer's offset before the consumer sees it again.
	thaw := freeze(consumer)
	crashing.Start(t)
	if status := producer.Wait(); status != 0 || len(r.read(other)) != 1 {
		t.Errorf("produce ended with status %d, having sent %d records", status, len(r.read(other)))
	}
	r.producer = r.newProducer(kgo.DisableIdempotentWrite())
	r.flow(2 * time.Minute)
	thaw()
	r.rejections[origin{0, int64(kept + lost)}] = "lost"
	end := r.closeAll()
	r.waitMetric("offsets_lost_total", lost)
	r.verify(end)
	stalled.finish()
	stalled.wantNoRepeats(stalled.output(), 0, 1) // the returning broker may take a write and answer too late
}
