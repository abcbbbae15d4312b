package kafkanet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// metadataLife is how long what a broker has said of a topic is believed, unless a request belies it.
const metadataLife = 2 * time.Second

// ErrHidden says that the user may not see a topic, whether or not it exists.
var ErrHidden = errors.New("this user is not authorized to see the topic: check the ACLs")

// A Topic is what a broker has said of one.
type Topic struct {
	Leaders []Leader // by partition

	heard time.Time
}

// A Leader is the broker that serves a partition, and the log that it serves.
type Leader struct {
	Topic     string
	Partition int32
	Address   string   // "" if the partition has no leader
	TopicID   [16]byte // zero before Kafka 2.8
	Epoch     int32    // rises with each election; -1 before Kafka 2.4
}

// Ping asks any broker who the live ones are.
func (c *Cluster) Ping(ctx context.Context) error {
	_, err := c.metadata(ctx)
	return err
}

// Topic describes a topic as it was a moment ago.
func (c *Cluster) Topic(ctx context.Context, name string) (Topic, error) {
	c.mutex.Lock()
	topic := c.topics[name]
	c.mutex.Unlock()
	if time.Since(topic.heard) < metadataLife {
		return topic, nil
	}
	select {
	case shared := <-c.lookups.DoChan(name, func() (any, error) { return c.TopicNow(context.WithoutCancel(ctx), name) }):
		return shared.Val.(Topic), shared.Err
	case <-ctx.Done():
		return Topic{}, ctx.Err()
	}
}

// TopicNow asks a broker to describe a topic. It never causes one to be created.
func (c *Cluster) TopicNow(ctx context.Context, name string) (Topic, error) {
	response, err := c.metadata(ctx, name)
	if err != nil {
		return Topic{}, err
	}
	topic, err := describe(response, name)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.topics[name] = topic
	return topic, err
}

// Confirm returns [ErrMoved] if any live broker knows of another leader or log. A broker's
// knowledge may lag, so one alone is not believed when it says that a log has gone back in time.
func (c *Cluster) Confirm(ctx context.Context, leader Leader) error {
	c.mutex.Lock()
	brokers := c.brokers
	c.mutex.Unlock()
	differs := make([]bool, len(brokers))
	var asking sync.WaitGroup
	for i, address := range brokers {
		asking.Go(func() {
			if response, err := c.pool.call(ctx, address, Call{Request: metadataRequest(leader.Topic)}); err == nil {
				topic, _ := describe(response.(*kmsg.MetadataResponse), leader.Topic) // a missing topic has no leaders
				differs[i] = !slices.Contains(topic.Leaders, leader)
			}
		})
	}
	asking.Wait()
	if slices.Contains(differs, true) {
		return ErrMoved
	}
	return ctx.Err()
}

func (c *Cluster) metadata(ctx context.Context, topics ...string) (*kmsg.MetadataResponse, error) {
	message, err := c.AskAny(ctx, func() any { return metadataRequest(topics...) })
	if err != nil {
		return nil, err
	}
	response := message.(*kmsg.MetadataResponse)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.brokers = nil
	for _, broker := range response.Brokers {
		address := joinAddress(broker.Host, broker.Port)
		c.brokers = append(c.brokers, address)
		if broker.NodeID == response.ControllerID {
			c.controller = address
		}
	}
	return response, nil
}

func metadataRequest(topics ...string) *kmsg.MetadataRequest {
	request := &kmsg.MetadataRequest{Version: 12, Topics: []kmsg.MetadataRequestTopic{}} // nil would mean all
	for _, name := range topics {
		request.Topics = append(request.Topics, kmsg.MetadataRequestTopic{Topic: &name})
	}
	return request
}

func describe(response *kmsg.MetadataResponse, name string) (Topic, error) {
	if len(response.Topics) != 1 {
		return Topic{}, fmt.Errorf("it described %d topics when asked for one", len(response.Topics))
	}
	described := response.Topics[0]
	switch err := Code(described.ErrorCode); {
	case errors.Is(err, kafka.TopicAuthorizationFailed):
		return Topic{}, ErrHidden
	case err != nil:
		return Topic{}, err
	case len(described.Partitions) == 0: // it is being created
		return Topic{}, kafka.LeaderNotAvailable
	}
	addresses := map[int32]string{}
	for _, broker := range response.Brokers {
		addresses[broker.NodeID] = joinAddress(broker.Host, broker.Port)
	}
	topic := Topic{heard: time.Now()}
	for _, p := range described.Partitions {
		if response.Version < 9 { // such brokers give stale epochs during a reassignment
			p.LeaderEpoch = -1
		}
		topic.Leaders = append(topic.Leaders, Leader{name, p.Partition, addresses[p.Leader], described.TopicID, p.LeaderEpoch})
	}
	slices.SortFunc(topic.Leaders, func(a, b Leader) int { return int(a.Partition - b.Partition) })
	return topic, nil
}
