// Package task holds what the tasks of one consumer share: the servers, the view of the group, the
// metrics, and one way of trying again.
package task

import (
	"context"
	"log/slog"
	"time"

	"hybridseg/access"
	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/trend"
)

// ReleaseTimeout bounds the courtesy of giving up a partition or a lease before its time.
const ReleaseTimeout = time.Second

// An Env is one consumer, as its tasks see it.
type Env struct {
	Name           string // unique in the group
	Version        string // of its settings
	Group          string
	Topics         Topics
	SessionTimeout time.Duration

	Engine   *trend.Engine
	Kafka    *access.Kafka
	Store    *store.Store
	Watcher  *state.Watcher
	Log      *slog.Logger
	Metrics  *Metrics
	Troubles *Troubles
}

// Topics names a group's topics.
type Topics struct {
	Input, Output, Windows, Rejected, State string
	Mentions                                string // empty if there is none
}

// Written says how to create the topics that the group writes.
func (t Topics) Written() []broker.Topic {
	topics := []broker.Topic{
		{Name: t.Output},
		{Name: t.Windows, Partitions: 1},
		{Name: t.Rejected},
		// The cleaner leaves the newest segment alone, and a rebuild reads all that is left.
		{Name: t.State, Partitions: 1, Config: map[string]string{"cleanup.policy": "compact", "segment.bytes": "67108864"}},
	}
	if t.Mentions != "" { // only compaction makes a tombstone remove a text
		topics = append(topics, broker.Topic{Name: t.Mentions, Config: map[string]string{"cleanup.policy": "compact,delete"}})
	}
	return topics
}

// StateKey returns the start of the group's keys of some kind on the state topic, which groups may share.
func (e *Env) StateKey(kind string) string { return "{" + e.Group + "}/" + kind + "/" }

// ReadAll calls use with every record that a topic has now.
func (e *Env) ReadAll(ctx context.Context, topic string, use func(broker.Record) error) error {
	now := make(chan struct{})
	close(now)
	return broker.Follower{Kafka: e.Kafka, Topic: topic, FromStart: true, Until: now, Log: e.Log}.Each(ctx, use)
}
