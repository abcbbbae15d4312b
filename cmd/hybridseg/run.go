package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"hybridseg/access"
	"hybridseg/access/embedded"
	"hybridseg/cmd/hybridseg/internal/web"
	"hybridseg/stream"
	"hybridseg/stream/trend"
)

// groupFlags name a consumer group and its servers, alike in run, status and reset.
type groupFlags struct {
	Group string `default:"hybridseg" env:"HYBRIDSEG_GROUP" help:"Consumer group. It also prefixes the Redis keys."`
	kafkaFlags
	redisFlags
}

// servers are the clients that a command works with.
type servers struct {
	kafka *access.Kafka
	redis *access.Redis
	close func()
}

func (f groupFlags) connect() (servers, error) {
	kafka, err := f.openKafka()
	if err != nil {
		return servers{}, err
	}
	redis, err := f.openRedis()
	if err != nil {
		return servers{}, err
	}
	return servers{kafka, redis, func() { kafka.Close(); redis.Close() }}, nil
}

type runCommand struct {
	Embedded bool   `env:"HYBRIDSEG_EMBEDDED" help:"Also start a broker, listening at --brokers, and a Redis, both in memory."`
	Listen   string `default:"127.0.0.1:9464" env:"HYBRIDSEG_LISTEN" help:"Address of /metrics, /healthz, /readyz, /api and the page. Empty turns it off."`
	pageFlags

	InputTopic    string `group:"Topics" default:"tweets" env:"HYBRIDSEG_INPUT_TOPIC" help:"Topic of posts."`
	OutputTopic   string `group:"Topics" default:"entities" env:"HYBRIDSEG_OUTPUT_TOPIC" help:"Topic for each window's entities."`
	WindowsTopic  string `group:"Topics" placeholder:"NAME" env:"HYBRIDSEG_WINDOWS_TOPIC" help:"Topic for each window's summary (default: the output's name + -windows)."`
	RejectedTopic string `group:"Topics" placeholder:"NAME" env:"HYBRIDSEG_REJECTED_TOPIC" help:"Topic for what is not counted (default: the input's name + -rejected)."`
	MentionsTopic string `group:"Topics" placeholder:"NAME" env:"HYBRIDSEG_MENTIONS_TOPIC" help:"Topic for each post with its entities (default: none)."`
	StateTopic    string `group:"Topics" placeholder:"NAME" env:"HYBRIDSEG_STATE_TOPIC" help:"Compacted topic for what must outlast Redis (default: the output's name + -state)."`

	Start          stream.Start   `default:"earliest" env:"HYBRIDSEG_START" help:"Where a new group begins: earliest, latest or a duration back, such as 90m."`
	Grace          *time.Duration `placeholder:"DURATION" env:"HYBRIDSEG_GRACE" help:"How far out of order a post may come and still count in all its windows (default: as far as the topic shows, from 15s to 5m)."`
	Idle           time.Duration  `default:"5s" env:"HYBRIDSEG_IDLE" help:"How long a silent partition holds windows open."`
	SessionTimeout time.Duration  `default:"10s" env:"HYBRIDSEG_SESSION_TIMEOUT" help:"How long a consumer that has died keeps its partitions and its lease."`

	windowFlags
	formatFlags
	groupFlags
}

// shutdownPatience leaves time to confirm a publication and to let go of the partitions.
const shutdownPatience = 6 * time.Second

// embeddedPartitionBytes keeps an embedded broker that runs for days from filling the memory.
const embeddedPartitionBytes = 1 << 30

func (c *runCommand) Run(ctx context.Context, con *console) error {
	engine, err := c.engine(con)
	if err != nil {
		return err
	}
	s, err := c.servers(con.log)
	if err != nil {
		return err
	}
	defer s.close()
	// go-redis does not interrupt a read, so a frozen Redis would otherwise hold up a shutdown for its whole timeout.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownPatience, s.redis.Close) })()
	consumer, err := stream.New(c.config(engine, s, con.log))
	if err != nil {
		return usageError{err}
	}
	if c.Listen != "" {
		routes := consumer.Handler()
		routes.Handle("/", web.New(web.Site{
			Source: consumer, Engine: engine, Text: c.TextFor, Input: &web.Input{Brokers: s.kafka.Brokers, Topic: c.InputTopic},
		}))
		_, stop, err := serve(c.Listen, routes, con.log)
		if err != nil {
			return fmt.Errorf("--listen: %w; each consumer on a machine needs an address of its own, or --listen=''", err)
		}
		defer stop()
	}
	if err := consumer.Run(ctx); err != nil {
		return err
	}
	con.log.Info("stopped")
	return nil
}

func (c *runCommand) config(engine *trend.Engine, s servers, log *slog.Logger) stream.Config {
	config := stream.DefaultConfig()
	config.Engine, config.Decoder, config.Kafka, config.Redis, config.Log = engine, c.decoder(), s.kafka, s.redis, log
	config.Group, config.InputTopic, config.OutputTopic, config.MentionsTopic = c.Group, c.InputTopic, c.OutputTopic, c.MentionsTopic
	config.WindowsTopic = cmp.Or(c.WindowsTopic, c.OutputTopic+"-windows")
	config.StateTopic = cmp.Or(c.StateTopic, c.OutputTopic+"-state")
	config.RejectedTopic = cmp.Or(c.RejectedTopic, c.InputTopic+"-rejected")
	config.Start, config.Idle, config.SessionTimeout, config.History = c.Start, c.Idle, c.SessionTimeout, web.History
	if c.Grace != nil {
		config.Grace, config.MaxGrace = *c.Grace, *c.Grace
	}
	return config
}

func (c *runCommand) servers(log *slog.Logger) (servers, error) {
	if !c.Embedded {
		return c.connect()
	}
	wanted, err := access.OpenKafka(access.KafkaConfig{Brokers: c.Brokers})
	if err != nil {
		return servers{}, usageError{err}
	}
	if len(wanted.Brokers) > 1 {
		return servers{}, usageError{errors.New("--embedded starts one broker, so --brokers takes one address")}
	}
	s, err := embedded.Start(embedded.Options{Broker: wanted.Brokers[0], PartitionBytes: embeddedPartitionBytes})
	if err != nil {
		return servers{}, fmt.Errorf("%w; choose another address with --brokers", err)
	}
	log.Info("embedded servers started; their data ends with this process", "brokers", s.Kafka.Brokers[0], "redis", s.RedisURL())
	return servers{s.Kafka, s.Redis, s.Close}, nil
}
