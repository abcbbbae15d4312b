package stream_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/ner"
	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

func newConfig(t *testing.T, k *testenv.Kafka, r *testenv.Redis, name string) stream.Config {
	t.Helper()
	pipeline, err := ner.New(ner.Config{})
	testenv.Must(t, err)
	config := stream.DefaultConfig()
	config.Engine = &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: time.Minute, Slide: 25 * time.Second}}
	config.Kafka, config.Redis, config.Idle = k.Client, r.Client, time.Hour
	config.Group, config.InputTopic, config.OutputTopic, config.WindowsTopic = name, name+"-in", name+"-out", name+"-windows"
	return config
}

// drain produces posts, runs a consumer to their end, and returns the values of the output topic.
func drain(t *testing.T, config stream.Config, partitions int, posts []post.Post) (values []string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	testenv.Must(t, broker.EnsureTopics(ctx, config.Kafka, broker.Topic{Name: config.InputTopic, Partitions: partitions}))
	consumer, err := stream.New(config)
	testenv.Must(t, err)
	stopped := make(chan error, 1)
	go func() { stopped <- consumer.Run(ctx) }()

	var messages []kafka.Message
	for _, p := range posts {
		messages = append(messages, kafka.Message{Topic: config.InputTopic, Key: []byte(p.ID), Value: post.AppendRecord(nil, p)})
	}
	writer := broker.NewWriter(config.Kafka)
	testenv.Must(t, writer.Write(ctx, messages))
	writer.Close()
	testenv.Must(t, consumer.Drain(ctx))

	now := make(chan struct{})
	close(now)
	testenv.Must(t, broker.Follower{Kafka: config.Kafka, Topic: config.OutputTopic, FromStart: true, Until: now}.Each(ctx, func(r broker.Record) error {
		values = append(values, string(r.Value))
		return nil
	}))
	cancel()
	testenv.Must(t, <-stopped)
	return values
}

func scanned(t *testing.T, engine *trend.Engine, posts []post.Post) (values []string) {
	t.Helper()
	for _, report := range scan.Windows(engine, trend.DefaultGrace, slices.Values(posts), func(post.Post, string) {}) {
		for _, record := range report.Records {
			value, err := json.Marshal(record)
			testenv.Must(t, err)
			values = append(values, string(value))
		}
	}
	return values
}

// invent returns posts in time order, with gaps of every size: some leave a post held to the end.
func invent(random *rand.Rand, count int) []post.Post {
	places := []string{"Lisbon", "Tokyo", "New Zealand", "Chicago"}
	gaps := []time.Duration{0, time.Nanosecond, time.Second, 7 * time.Second, 3 * time.Minute, 48 * time.Hour}
	posts := make([]post.Post, count)
	at := time.Date(2015, 3, 1, 12, 0, 0, 0, time.UTC)
	for i := range posts {
		at = at.Add(gaps[min(int(random.ExpFloat64()*1.5), len(gaps)-1)])
		if i >= count-3 && random.IntN(4) == 0 {
			at = at.AddDate(1, 0, 0)
		}
		posts[i] = post.Post{
			ID: fmt.Sprint(i), Time: at, Author: fmt.Sprint(random.IntN(9)), Repost: i%5 == 0,
			Text: "we have just landed in " + places[random.IntN(len(places))],
		}
	}
	return posts
}

func TestConsumer(t *testing.T) {
	k, r := testenv.StartKafka(t, ""), testenv.StartRedis(t)

	for seed, count := range []int{1, 2, 3, 4, 7, 20, 60, 60} {
		partitions := 1 + seed%4
		t.Run(fmt.Sprintf("drained, it equals scan: %d posts on %d partitions", count, partitions), func(t *testing.T) {
			t.Parallel()
			config, posts := newConfig(t, k, r, fmt.Sprint("drain", seed)), invent(rand.New(rand.NewPCG(uint64(seed), 0)), count)
			if got, want := drain(t, config, partitions, posts), scanned(t, config.Engine, posts); !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}

	t.Run("it equals scan where panes are busy", func(t *testing.T) {
		t.Parallel()
		config, posts := newConfig(t, k, r, "busy"), invent(rand.New(rand.NewPCG(9, 0)), 8000)
		start := config.Engine.Windows.Start(config.Engine.Windows.Last(posts[0].Time))
		for i := range posts {
			posts[i].Time = start.Add(time.Duration(i) * config.Engine.Windows.Slide / 2500)
			posts[i].Text += fmt.Sprint(" with Dara Quillon and ", i%5000, " others")
		}
		if got, want := drain(t, config, 3, posts), scanned(t, config.Engine, posts); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})

	t.Run("posts made to outgrow a Kafka record stop nothing", func(t *testing.T) {
		t.Parallel()
		config := newConfig(t, k, r, "huge")
		config.Engine.Windows.Slide, config.MentionsTopic = time.Minute, "huge-mentions"
		var names []ner.Name
		posts := []post.Post{{ID: "long", Text: strings.Repeat("Oslo, ", 16_000)}}
		for i := range 250 {
			name := fmt.Sprintf("Zen%c%cvia", 'a'+i%50/10, 'k'+i%10)
			if i < 50 {
				names = append(names, ner.Name{Name: name, Type: ner.Location})
			}
			posts = append(posts, post.Post{ID: fmt.Sprint(i, strings.Repeat("<", 2000)), Text: fmt.Sprint("day ", i, " in ", name)})
		}
		for i := range posts {
			posts[i].Time = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
		}
		var err error
		config.Engine.Pipeline, err = ner.New(ner.Config{Names: append(names, ner.Name{Name: "Oslo", Type: ner.Location})})
		testenv.Must(t, err)
		got, want := drain(t, config, 1, posts), scanned(t, config.Engine, posts)
		if !slices.Equal(got, want) || len(strings.Join(want, "")) <= broker.MaxRecordBytes {
			t.Errorf("got %d records, want %d, of %d bytes", len(got), len(want), len(strings.Join(want, "")))
		}
	})

	t.Run("wrong settings are named", func(t *testing.T) {
		for want, change := range map[string]func(*stream.Config){
			"--grace":           func(c *stream.Config) { c.Grace = -time.Second },
			"--idle":            func(c *stream.Config) { c.Idle = 0 },
			"--session-timeout": func(c *stream.Config) { c.SessionTimeout = 0 },
			"--group":           func(c *stream.Config) { c.Group = "a{}" },
			"two purposes":      func(c *stream.Config) { c.OutputTopic = c.InputTopic },
			"topic's name":      func(c *stream.Config) { c.MentionsTopic = "my mentions" },
			"hybridseg produce": func(c *stream.Config) { c.Decoder.Format = post.CSV },
		} {
			config := newConfig(t, k, r, "wrong")
			change(&config)
			if _, err := stream.New(config); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error about %s", err, want)
			}
		}
	})
}
