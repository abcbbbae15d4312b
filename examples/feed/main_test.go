package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access/embedded"
	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

// TestMain lets the test run this binary as the example itself.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_EXAMPLE") != "" {
		main()
	}
	m.Run()
}

func TestFeedPrintsAWindow(t *testing.T) {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	topic := stream.DefaultConfig().WindowsTopic
	if err := broker.EnsureTopics(t.Context(), servers.Kafka, broker.Topic{Name: topic, Partitions: 1}); err != nil {
		t.Fatal(err)
	}
	value, _ := json.Marshal(trend.Summary{
		WindowEnd: time.Date(2024, time.March, 1, 12, 5, 0, 0, time.UTC),
		Stories:   []story.Story{{Title: "São Paulo, flash floods", Status: story.New, Authors: 181}},
	})
	if err := broker.NewWriter(servers.Kafka).Write(t.Context(), []kafka.Message{{Topic: topic, Value: value}}); err != nil {
		t.Fatal(err)
	}

	feed := exec.CommandContext(t.Context(), os.Args[0], servers.Kafka.Brokers...)
	feed.Env, feed.Stderr = append(os.Environ(), "RUN_EXAMPLE=1"), os.Stderr
	out, err := feed.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := feed.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = feed.Wait() })
	lines := bufio.NewScanner(out)
	for _, want := range []string{"Trending at 2024-03-01T12:05:00Z", ` 1. "São Paulo, flash floods" (new, 181 people)`} {
		if lines.Scan(); lines.Text() != want {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
	}
}
