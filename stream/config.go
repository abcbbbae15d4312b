package stream

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"hybridseg/internal/access"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// Config describes a consumer. Begin with [DefaultConfig], and add the engine and the servers.
type Config struct {
	Engine  *trend.Engine
	Decoder post.Decoder
	Kafka   *access.Kafka
	Redis   *access.Redis
	Log     *slog.Logger

	Group         string
	InputTopic    string
	OutputTopic   string
	WindowsTopic  string
	RejectedTopic string
	MentionsTopic string // empty publishes no mentions

	Start Start         // where a new group begins
	Grace time.Duration // how far out of order a post may come
	Idle  time.Duration // how long a silent partition holds windows open

	// SessionTimeout is how long a consumer that has died keeps its partitions and its lease.
	SessionTimeout time.Duration
	// History is how many windows' summaries are kept for [Consumer.Recent].
	History int
}

// DefaultConfig returns the defaults of the run command.
func DefaultConfig() Config {
	return Config{
		Log:   slog.New(slog.DiscardHandler),
		Group: "hybridseg", InputTopic: "tweets", RejectedTopic: "tweets-rejected",
		OutputTopic: "entities", WindowsTopic: "entities-windows",
		Grace: 15 * time.Second, Idle: 5 * time.Second, SessionTimeout: 10 * time.Second,
		History: 60,
	}
}

var topicName = regexp.MustCompile(`^[A-Za-z0-9._-]{1,249}$`)

func (c *Config) validate() error {
	switch {
	case c.Grace < 0:
		return errors.New("--grace cannot be negative")
	case c.Idle <= 0:
		return errors.New("--idle must be longer than zero")
	case c.SessionTimeout < time.Second || c.SessionTimeout > time.Hour:
		return errors.New("--session-timeout must be between 1s and 1h")
	case c.Decoder.Format == post.CSV:
		return errors.New("a topic holds JSON or text: send a CSV file with 'hybridseg produce'")
	}
	var names []string
	for _, topic := range c.topics() {
		if !topicName.MatchString(topic.Name) {
			return fmt.Errorf("%q cannot be a topic's name: use letters, digits, '.', '_' and '-'", topic.Name)
		}
		if slices.Contains(names, topic.Name) {
			return fmt.Errorf("topic %s is given for two purposes: each needs its own", topic.Name)
		}
		names = append(names, topic.Name)
	}
	return nil
}

func (c *Config) topics() []broker.Topic {
	topics := []broker.Topic{
		broker.InputTopic(c.InputTopic), {Name: c.OutputTopic}, {Name: c.WindowsTopic, Partitions: 1}, {Name: c.RejectedTopic},
	}
	if c.MentionsTopic != "" {
		topics = append(topics, broker.Topic{Name: c.MentionsTopic})
	}
	return topics
}

// A Start places a new group. The zero value is the earliest record.
type Start struct {
	Latest bool
	Back   time.Duration // with Latest, how long before the present, by the records' Kafka timestamps
}

// UnmarshalText reads "earliest", "latest" or a duration.
func (s *Start) UnmarshalText(text []byte) error {
	switch word := strings.ToLower(strings.TrimSpace(string(text))); word {
	case "earliest", "latest":
		*s = Start{Latest: word == "latest"}
	default:
		back, err := time.ParseDuration(word)
		if err != nil {
			return fmt.Errorf("%q is not earliest, latest or a duration such as 90m", text)
		}
		*s = Start{Latest: true, Back: back.Abs()}
	}
	return nil
}
