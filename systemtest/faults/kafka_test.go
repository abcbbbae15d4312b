//go:build unix

package faults

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

func TestATopicMadeAgainAndLongerLosesNoPost(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, never)
	r.joinAll(1)
	r.flow(time.Minute)
	r.settle()
	r.leave(r.consumers[0])
	r.rejections[origin{0, int64(len(r.counted))}] = "lost"

	r.remake(r.input(), kafka.TopicConfig{NumPartitions: 1, ReplicationFactor: -1})
	r.flow(3 * time.Minute)
	r.join().WaitForLog("topic " + r.input() + " has been deleted and made again")
	r.waitMetric("offsets_lost_total", 1)
	r.finish()
}

func TestADeletedInputTopicIsMadeAgainWithItsSettings(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	r.flow(time.Minute)
	r.settle()
	for partition := range r.partitions {
		r.rejections[origin{partition, int64(len(r.counted) / r.partitions)}] = "lost"
	}

	r.deleteTopic(r.input())
	r.consumers[0].WaitForLog("the topic does not exist")
	r.wantSetting(r.input(), "max.message.bytes", strconv.Itoa(broker.MaxInputBytes))
	r.producer = r.newProducer()
	r.flow(2 * time.Minute)
	r.finish()
}

func TestDeletedOutputTopicsAreMadeAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	for _, topic := range r.written() {
		r.deleteTopic(topic)
	}
	r.flow(2 * time.Minute)
	r.sendBad("malformed", &kgo.Record{Value: []byte("{")})
	end := r.closeAll()

	want := r.scan(end)
	r.verifySummaries(want)
	r.verifyRejections()
	r.verifyMentions(end)
	for _, record := range r.read(r.output()) {
		entity := decode[trend.Record](r, record.Value)
		if want[entity.WindowStart][entity.Key] == string(record.Value) {
			delete(want[entity.WindowStart], entity.Key)
		}
	}
	for window, missing := range want {
		if len(missing) > 0 {
			t.Errorf("window %v lacks %d records", window, len(missing))
		}
	}
	r.wantSetting(r.output()+"-state", "cleanup.policy", "compact")
}

func TestASmallLimitStallsNothingAndATinyOneIsNamed(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2, never)
	r.joinAll(1)
	for _, topic := range r.written() {
		r.setLimit(topic, 4096)
	}
	r.flow(2 * time.Minute)
	r.sendBad("malformed", &kgo.Record{Value: append([]byte("{"), bytes.Repeat([]byte("junk "), 100_000)...)})
	r.settle()

	windows := r.output() + "-windows"
	r.setLimit(windows, 300)
	r.flow(2 * time.Minute)
	r.consumers[0].WaitForLog("topic " + windows + " takes too little in one record: raise its max.message.bytes")
	r.setLimit(windows, 4096)
	end := r.closeAll()
	r.leave(r.consumers[0])
	r.verifyEntities(r.scan(end))
	r.verifyRejections()
	r.verifyMentions(end)
	r.wantNoRepeats(r.output(), 0, 1, 2)
}

// written returns the topics that a consumer writes to.
func (r *rig) written() []string {
	return []string{r.output(), r.output() + "-windows", r.output() + "-state", r.input() + "-rejected", r.mentions()}
}

func (r *rig) wantNoRepeats(topic string, partitions ...int) {
	r.Helper()
	seen := map[string]bool{}
	for _, record := range r.read(topic) {
		identity := record.Header("revision") + " " + string(record.Value)
		if seen[identity] && slices.Contains(partitions, record.Partition) {
			r.Fatalf("sent twice: %s", identity)
		}
		seen[identity] = true
	}
}

func (r *rig) create(name string, config kafka.TopicConfig) {
	r.Helper()
	config.Topic = name
	response, err := r.kafka.Client.Client().CreateTopics(r.Context(), &kafka.CreateTopicsRequest{Topics: []kafka.TopicConfig{config}})
	r.must(err)
	r.must(response.Errors[name])
	r.persist("the topic", func() error {
		_, err := broker.Offsets(r.Context(), r.kafka.Client, name, broker.End)
		return err
	})
}

func (r *rig) deleteTopic(name string) {
	r.Helper()
	response, err := r.kafka.Client.Client().DeleteTopics(r.Context(), &kafka.DeleteTopicsRequest{Topics: []string{name}})
	r.must(err)
	r.must(response.Errors[name])
}

func (r *rig) remake(name string, config kafka.TopicConfig) {
	r.Helper()
	r.deleteTopic(name)
	r.create(name, config)
	r.producer = r.newProducer()
}

func (r *rig) setLimit(topic string, bytes int) {
	r.Helper()
	r.persist("a topic's limit", func() error {
		response, err := r.kafka.Client.Client().IncrementalAlterConfigs(r.Context(), &kafka.IncrementalAlterConfigsRequest{
			Resources: []kafka.IncrementalAlterConfigsRequestResource{{
				ResourceType: kafka.ResourceTypeTopic, ResourceName: topic,
				Configs: []kafka.IncrementalAlterConfigsRequestConfig{{Name: "max.message.bytes", Value: strconv.Itoa(bytes)}},
			}},
		})
		if err != nil {
			return err
		}
		return response.Resources[0].Error
	})
	r.wantSetting(topic, "max.message.bytes", strconv.Itoa(bytes))
}

// wantSetting waits for a topic to have a setting.
func (r *rig) wantSetting(topic, name, value string) {
	r.Helper()
	r.persist(name+" of "+topic, func() error {
		response, err := r.kafka.Client.Client().DescribeConfigs(r.Context(), &kafka.DescribeConfigsRequest{
			Resources: []kafka.DescribeConfigRequestResource{{ResourceType: kafka.ResourceTypeTopic, ResourceName: topic, ConfigNames: []string{name}}},
		})
		if err != nil {
			return err
		}
		if entries := response.Resources[0].ConfigEntries; len(entries) != 1 || entries[0].ConfigValue != value {
			return fmt.Errorf("got %+v, want %s", response.Resources[0], value)
		}
		return nil
	})
}
