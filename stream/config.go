package stream

import (
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"hybridseg/access"
	"hybridseg/internal/sourcehash"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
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
	StateTopic    string // for what must outlast Redis; groups may share one

	Start Start         // where a new group begins
	Idle  time.Duration // how long a silent partition holds windows open

	// A window waits Grace for posts that are out of order. If the topic shows more disorder than
	// that, the wait follows it up to MaxGrace.
	Grace, MaxGrace time.Duration

	// SessionTimeout is how long a consumer that has died keeps its partitions and its lease.
	SessionTimeout time.Duration
	// History is how many windows' summaries [Consumer.Recent] returns. They stay on the timeline past its day.
	History int
}

// DefaultConfig returns the defaults of the run command.
func DefaultConfig() Config {
	return Config{
		Log:   slog.New(slog.DiscardHandler),
		Group: "hybridseg", InputTopic: "tweets", RejectedTopic: "tweets-rejected",
		OutputTopic: "entities", WindowsTopic: "entities-windows", StateTopic: "entities-state",
		Grace: trend.DefaultGrace, MaxGrace: 5 * time.Minute, Idle: 5 * time.Second, SessionTimeout: 10 * time.Second,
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
	for _, topic := range append(c.topics().Written(), broker.InputTopic(c.InputTopic)) {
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

func (c *Config) topics() task.Topics {
	return task.Topics{
		Input: c.InputTopic, Output: c.OutputTopic, Windows: c.WindowsTopic, Rejected: c.RejectedTopic, State: c.StateTopic, Mentions: c.MentionsTopic,
	}
}

// sources stand for the release: any change to them may change what is stored, or what is made of it.
//
//go:embed *.go */*.go internal/*/*.go
var sources embed.FS

func (c *Config) settings() state.Settings {
	return state.Settings{
		InputTopic: c.InputTopic, Windows: state.Windows(c.Engine.Windows),
		Release: sourcehash.Of(sources)[:16], Model: c.Engine.Pipeline.Fingerprint(),
		Langs: strings.Join(slices.Compact(slices.Sorted(slices.Values(c.Engine.Langs))), ","),
	}
}
