package interop

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/systemtest/testenv"
)

func wantNoComplaint(t *testing.T, process *testenv.Process) {
	t.Helper()
	if log := process.Stderr(); strings.Contains(log, "level=WARN") || strings.Contains(log, "level=ERROR") {
		t.Errorf("a complaint in the log:\n%s", log)
	}
}

func TestSASLSessionsExpireUnnoticed(t *testing.T) {
	f := sharedServers(t).through("EXPIRING", sasl("plain", "ada", password))
	consumer, address := f.consume(t)
	time.Sleep(3 * sessionLife)
	f.succeed(t, posts, "produce", "-")
	f.wantScanRecords(t)
	if rebalances := metric(address, "rebalances_total"); rebalances != 1 {
		t.Errorf("the consumer joined %v times", rebalances)
	}
	wantNoComplaint(t, consumer)
}

func TestAFetchQuotaIsNoFailure(t *testing.T) {
	s := sharedServers(t)
	open := s.flow()
	s.createTopic(t, open.input, 1)
	// A broker allows ten seconds' worth at once, so the last third of the posts must wait.
	quota := kafka.AlterClientQuotaOps{Key: "consumer_byte_rate", Value: float64(len(strings.Join(posts, "")) / 15)}
	s.setQuota(t, quota)
	quota.Remove = true
	defer s.setQuota(t, quota)
	s.kcat(t, posts, "-P", "-t", open.input, "-X", "batch.num.messages=10")

	limited := open
	limited.env = slices.Concat(open.env, sasl("plain", "ada", password), []string{"HYBRIDSEG_BROKERS=" + s.listeners["SASL"]})
	consumer, address := limited.consume(t)
	heldBack := 0
	testenv.Eventually(t, "every post", func() bool {
		if why, ready := get(address, "/readyz"); !ready {
			t.Fatalf("not ready: %s", why)
		}
		read := int(metric(address, "records_read_total"))
		if 0 < read && read < len(posts) {
			heldBack++
		}
		return read == len(posts)
	})
	if heldBack < 5 {
		t.Error("the quota held nothing back")
	}
	open.wantScanRecords(t)
	wantNoComplaint(t, consumer)
}

func (s *servers) setQuota(t *testing.T, quota kafka.AlterClientQuotaOps) {
	t.Helper()
	response, err := s.admin.AlterClientQuotas(t.Context(), &kafka.AlterClientQuotasRequest{Entries: []kafka.AlterClientQuotaEntry{
		{Entities: []kafka.AlterClientQuotaEntity{{EntityType: "user", EntityName: "ada"}}, Ops: []kafka.AlterClientQuotaOps{quota}},
	}})
	testenv.Must(t, err)
	testenv.Must(t, response.Entries[0].Error)
}

func TestAPostWithNoTimeTakesTheBrokersIfTheTopicSaysSo(t *testing.T) {
	s := sharedServers(t)
	f, began := s.flow(), time.Now()
	s.createTopic(t, f.input, 1, kafka.ConfigEntry{ConfigName: "message.timestamp.type", ConfigValue: "LogAppendTime"})
	producer, err := kgo.NewClient(kgo.SeedBrokers(s.broker.Addr()))
	testenv.Must(t, err)
	defer producer.Close()
	record := &kgo.Record{Topic: f.input, Timestamp: firstPost, Value: []byte(`{"text": "I met Barack Obama in London today"}`)}
	testenv.Must(t, producer.ProduceSync(t.Context(), record).FirstErr())

	f.start(t, nil, "run", "--listen=", "--idle", "300ms")
	tail := f.start(t, nil, "tail", "--json", "--from-start")
	testenv.Eventually(t, "a record", func() bool { return strings.Contains(tail.Stdout(), "\n") })
	var entity struct {
		End time.Time `json:"window_end"`
	}
	testenv.Must(t, json.NewDecoder(strings.NewReader(tail.Stdout())).Decode(&entity))
	if entity.End.Before(began) {
		t.Errorf("the post is in a window that ended at %v", entity.End)
	}
}

// ada may not read a topic's settings, so she must learn its limit from the broker's refusals.
func TestASmallLimitIsLearned(t *testing.T) {
	s := sharedServers(t)
	f := s.through("SASL", sasl("plain", "ada", password))
	limit := kafka.ConfigEntry{ConfigName: "max.message.bytes", ConfigValue: "3000"}
	s.createTopic(t, f.input, 1, limit)
	s.createTopic(t, f.output, 1, limit)
	f.wantEndToEnd(t)
}
