package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access/embedded"
	"hybridseg/stream/broker"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

// tailLines runs tail until it has printed n lines, and then interrupts it.
func tailLines(t *testing.T, n int, args ...string) []string {
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	reader, writer := io.Pipe()
	var log strings.Builder
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, append([]string{"tail"}, args...), nil, writer, &log)
		_ = writer.Close()
	}()
	var lines []string
	for scanner := bufio.NewScanner(reader); scanner.Scan(); {
		if lines = append(lines, scanner.Text()); len(lines) == n {
			interrupt()
		}
	}
	if <-status != 0 || strings.Count(log.String(), "passing over") != 1 {
		t.Errorf("want status 0 and one warning, got: %s", &log)
	}
	return lines
}

func TestTailOfStories(t *testing.T) {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	if err := broker.EnsureTopics(t.Context(), servers.Kafka, broker.Topic{Name: "news-windows", Partitions: 1}); err != nil {
		t.Fatal(err)
	}
	noon := time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)
	stories := []story.Story{
		{ID: "a1", Rank: 1, Title: "Tarn, fire", Status: story.New, StartedAt: noon, Authors: 80, Score: 90},
		{ID: "b2", Rank: 2, Title: "Hail", Status: story.Fading, StartedAt: noon, Authors: 9, Score: 7},
	}
	window, _ := json.Marshal(trend.Summary{WindowEnd: noon.Add(5 * time.Minute), Final: true, Top: []trend.Record{}, Stories: stories})
	messages := []kafka.Message{{Topic: "news-windows", Value: []byte(`{"text": "a post"}`)}}
	for _, revision := range []string{"7", "7", "8"} {
		messages = append(messages, kafka.Message{Topic: "news-windows", Value: window, Headers: []kafka.Header{{Key: "revision", Value: []byte(revision)}}})
	}
	if err := broker.NewWriter(servers.Kafka).Write(t.Context(), messages); err != nil {
		t.Fatal(err)
	}
	first, _ := json.Marshal(stories[0])
	fire := "2024-03-01T12:05:00Z\t1\tTarn, fire\tnew\t80\t2024-03-01T12:00:00Z\tfinal\ta1"
	hail := "2024-03-01T12:05:00Z\t2\tHail\tfading\t9\t2024-03-01T12:00:00Z\tfinal\tb2"
	for flags, want := range map[string][]string{
		"--output-topic=news":                         {fire, hail, fire, hail},
		"--windows-topic=news-windows --min-score=10": {fire, fire},
		"--output-topic=news --json --top=1":          {string(first), string(first)},
	} {
		args := append(strings.Fields(flags), "--stories", "--from-start", "--brokers", servers.Kafka.Brokers[0])
		if got := tailLines(t, len(want), args...); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", flags, got, want)
		}
	}
	invoke(t, "", "tail", "--stories", "--type=person").expect(t, 2, "--type is for entities")
}

func TestTail(t *testing.T) {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	if err := broker.EnsureTopics(t.Context(), servers.Kafka, broker.Topic{Name: "entities", Partitions: 1}); err != nil {
		t.Fatal(err)
	}
	messages := []kafka.Message{{Topic: "entities", Value: []byte(`{"text": "a post"}`)}, {Topic: "entities"}}
	publish := func(minute int, revision string, rows ...string) (values []string) {
		for i, row := range rows {
			name, entityType, _ := strings.Cut(row, "/")
			value, _ := json.Marshal(trend.Record{
				WindowEnd: time.Date(2024, time.March, 1, 12, minute, 0, 0, time.UTC), Final: true,
				Key: name, Name: name, Type: entityType, Rank: i + 1, Authors: minute, WindowEntities: len(rows),
			})
			values = append(values, string(value))
			messages = append(messages, kafka.Message{Topic: "entities", Value: value, Headers: []kafka.Header{{Key: "revision", Value: []byte(revision)}}})
		}
		return values
	}
	first := publish(5, "7", "Lisbon/location", "Ann/person", "Bob/person")
	publish(5, "7", "Lisbon/location", "Ann/person", "Bob/person")
	second := publish(6, "8", "Ann/person")
	own := publish(7, "9", "Flu/DISEASE", "Acme/ORG")
	if err := broker.NewWriter(servers.Kafka).Write(t.Context(), messages); err != nil {
		t.Fatal(err)
	}

	for flags, want := range map[string][]string{
		"--top=2": {
			"2024-03-01T12:05:00Z\t1\tLisbon\tlocation\t5\t?\tfinal",
			"2024-03-01T12:05:00Z\t2\tAnn\tperson\t5\t?\tfinal",
			"2024-03-01T12:06:00Z\t1\tAnn\tperson\t6\t+1\tfinal",
			"2024-03-01T12:07:00Z\t1\tFlu\tDISEASE\t7\tnew\tfinal",
			"2024-03-01T12:07:00Z\t2\tAcme\tORG\t7\tnew\tfinal",
		},
		"--json":                       slices.Concat(first, first, second, own),
		"--json --type=disease":        {own[0]},
		"--type=organization":          {"2024-03-01T12:07:00Z\t2\tAcme\tORG\t7\tnew\tfinal"},
		"--json --top=1":               {first[0], first[0], second[0], own[0]},
		"--json --type=People":         slices.Concat(first[1:], first[1:], second),
		"--json --type=person --top=1": {first[1], second[0]},
	} {
		args := append(strings.Fields(flags), "--from-start", "--brokers", servers.Kafka.Brokers[0])
		if got := tailLines(t, len(want), args...); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", flags, got, want)
		}
	}
}
