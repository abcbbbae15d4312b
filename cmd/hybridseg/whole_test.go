package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access/embedded"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

func TestAScreenGetsTheEntitiesBeyondAWindowsTop(t *testing.T) {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	if err := broker.EnsureTopics(t.Context(), servers.Kafka, broker.Topic{Name: "entities", Partitions: 3}, broker.Topic{Name: "windows", Partitions: 1}); err != nil {
		t.Fatal(err)
	}
	var messages []kafka.Message
	for revision := 1; revision <= 3; revision++ {
		add := func(topic, key string, record any) {
			value, _ := json.Marshal(record)
			messages = append(messages, kafka.Message{Topic: topic, Key: []byte(key), Value: value, Headers: []kafka.Header{{Key: "revision", Value: fmt.Append(nil, revision)}}})
		}
		end, records := time.Unix(int64(60*revision), 0), make([]trend.Record, 60+revision)
		for i := range records {
			if records[i] = (trend.Record{WindowEnd: end, Key: fmt.Sprint(i), Rank: i + 1, WindowEntities: len(records)}); revision > 1 { // the first have expired
				add("entities", records[i].Key, records[i])
			}
		}
		add("windows", "", trend.Summary{WindowEnd: end, WindowEntities: len(records), Top: records[:trend.SummaryTop]})
	}
	if err := broker.NewWriter(servers.Kafka).Write(t.Context(), messages); err != nil {
		t.Fatal(err)
	}

	var sizes []int
	ended := make(chan struct{})
	close(ended)
	follower := broker.Follower{Kafka: servers.Kafka, Topic: "windows", FromStart: true, Until: ended, Log: slog.New(slog.DiscardHandler)}
	err = followWindows(t.Context(), follower, "entities", func(window trend.Summary) error {
		sizes = append(sizes, len(window.Top))
		return nil
	})
	if want := []int{50, 62, 63}; err != nil || !slices.Equal(sizes, want) {
		t.Errorf("the windows have %v entities, want %v (%v)", sizes, want, err)
	}
}
