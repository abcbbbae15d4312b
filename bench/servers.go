package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"hybridseg/access"
	"hybridseg/stream/broker"
)

// servers are a real Kafka and a real Redis, on free loopback ports.
type servers struct {
	env      []string
	redisURL string
	kafka    *access.Kafka
	redis    *access.Redis
	groups   int // started so far
}

// startServers starts them for the first measure that needs them.
func (b *bench) startServers(ctx context.Context) error {
	if b.servers != nil {
		return nil
	}
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	s := &servers{
		env: append(os.Environ(), "SERVERS_DIR="+filepath.Join(b.dir, "servers"),
			fmt.Sprint("KAFKA_PORT=", ports[0]), fmt.Sprint("KAFKA_CONTROLLER_PORT=", ports[1]), fmt.Sprint("REDIS_PORT=", ports[2])),
		redisURL: "redis://" + loopback(ports[2]),
	}
	if s.kafka, err = access.OpenKafka(access.KafkaConfig{Brokers: []string{loopback(ports[0])}}); err != nil {
		return err
	}
	if s.redis, err = access.OpenRedis(access.RedisConfig{URL: s.redisURL}); err != nil {
		return err
	}
	b.servers = s
	return s.script(ctx, "start")
}

func (s *servers) stop() {
	s.kafka.Close()
	s.redis.Close()
	if err := s.script(context.Background(), "kill"); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

func (s *servers) script(ctx context.Context, action string) error {
	command := exec.CommandContext(ctx, "../scripts/servers", action)
	command.Env = s.env
	_, err := timed(command)
	return err
}

func (s *servers) readAll(ctx context.Context, topic string, use func(broker.Record)) error {
	atTheEnd := make(chan struct{})
	close(atTheEnd)
	return broker.Follower{Kafka: s.kafka, Topic: topic, FromStart: true, Until: atTheEnd}.Each(ctx, func(record broker.Record) error {
		use(record)
		return nil
	})
}

// redisUse is all that Redis has allocated, buffers included, and its CPU time so far.
type redisUse struct {
	bytes float64
	cpu   time.Duration
}

func (s *servers) redisUse(ctx context.Context) (redisUse, error) {
	info, err := s.redis.Client.Info(ctx).Result()
	if err != nil {
		return redisUse{}, err
	}
	bytes, bytesErr := numberAfter(info, "used_memory:")
	user, userErr := numberAfter(info, "used_cpu_user:")
	system, systemErr := numberAfter(info, "used_cpu_sys:")
	return redisUse{bytes, time.Duration((user + system) * float64(time.Second))}, errors.Join(bytesErr, userErr, systemErr)
}

func freePorts(n int) (ports []int, err error) {
	for range n {
		listener, err := net.Listen("tcp", loopback(0))
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }() // not sooner, or two could be the same
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }
