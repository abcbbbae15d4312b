// Package embedded runs a Kafka broker and a Redis in this process, in memory. They speak the real
// protocols, so the consumer cannot tell them from real servers.
package embedded

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/twmb/franz-go/pkg/kfake"

	"hybridseg/access"
)

const (
	freeLoopbackPort = "127.0.0.1:0"
	// maxBatchBytes lets a topic that a producer creates take the largest posts.
	maxBatchBytes = 9 << 20
)

// Options place and size the servers.
type Options struct {
	Broker         string // host:port to listen at; empty is a free loopback port
	PartitionBytes int    // what a partition keeps before its oldest records go; 0 keeps all
}

// Servers are a running broker and Redis, with a client for each.
type Servers struct {
	Kafka *access.Kafka
	Redis *access.Redis

	cluster *kfake.Cluster
	redis   *miniredis.Miniredis
}

// Start starts both servers. Redis listens on a free loopback port.
func Start(options Options) (_ *Servers, err error) {
	listener, err := net.Listen("tcp", cmp.Or(options.Broker, freeLoopbackPort))
	if err != nil {
		return nil, fmt.Errorf("start the embedded broker: %w", err)
	}
	s := &Servers{redis: miniredis.NewMiniRedis()}
	if s.cluster, err = NewBroker(listener, options.PartitionBytes); err != nil {
		return nil, fmt.Errorf("start the embedded broker: %w", err)
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if err := s.redis.StartAddr(freeLoopbackPort); err != nil {
		return nil, fmt.Errorf("start the embedded Redis: %w", err)
	}
	if s.Kafka, err = access.OpenKafka(access.KafkaConfig{Brokers: s.cluster.ListenAddrs()}); err != nil {
		return nil, err
	}
	if s.Redis, err = access.OpenRedis(access.RedisConfig{URL: s.RedisURL()}); err != nil {
		return nil, err
	}
	return s, nil
}

// NewBroker serves a broker on listener, whose address it gives to clients. Like Apache Kafka, it
// creates a topic of one partition for a producer that asks.
func NewBroker(listener net.Listener, partitionBytes int, more ...kfake.Opt) (*kfake.Cluster, error) {
	return kfake.NewCluster(append([]kfake.Opt{
		kfake.NumBrokers(1),
		kfake.ListenFn(func(string, string) (net.Listener, error) { return listener, nil }),
		kfake.AllowAutoTopicCreation(),
		kfake.DefaultNumPartitions(1),
		kfake.GroupMinSessionTimeout(time.Second),
		kfake.BrokerConfigs(map[string]string{
			"message.max.bytes":      strconv.Itoa(maxBatchBytes),
			"log.retention.ms":       "-1", // a producer may stamp a replay with its posts' times
			"log.retention.bytes":    strconv.Itoa(cmp.Or(partitionBytes, -1)),
			"log.cleaner.backoff.ms": "10000",
		}),
	}, more...)...)
}

// RedisURL returns where Redis listens.
func (s *Servers) RedisURL() string { return "redis://" + s.redis.Addr() }

// Close stops the clients and the servers. All their data is lost.
func (s *Servers) Close() {
	if s.Kafka != nil {
		s.Kafka.Close()
	}
	if s.Redis != nil {
		s.Redis.Close()
	}
	s.cluster.Close()
	s.redis.Close()
}
