package main

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/stream"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
	"hybridseg/stream/trend"
	"hybridseg/systemtest/testenv"
)

// throughKafka puts records on a topic as a collector would, and consumes them.
func throughKafka(t *testing.T, decoder post.Decoder, messages ...kafka.Message) (map[string]post.Post, []string) {
	servers, topic := startProduceTarget(t), stream.DefaultConfig().InputTopic
	testenv.Must(t, broker.EnsureTopics(t.Context(), servers.Kafka, broker.InputTopic(topic)))
	for i := range messages {
		messages[i].Topic = topic
	}
	writer := kafka.Writer{Addr: kafka.TCP(servers.Kafka.Brokers...), RequiredAcks: kafka.RequireAll, BatchSize: 1, BatchBytes: 2 * post.MaxRecordBytes}
	testenv.Must(t, errors.Join(writer.WriteMessages(t.Context(), messages...), writer.Close()))
	return servers.consume(t, decoder)
}

// consume runs a consumer over the input topic. It returns the posts that were counted, by id, and
// the reasons for the rejections.
func (p produceTarget) consume(t *testing.T, decoder post.Decoder) (map[string]post.Post, []string) {
	check := func(err error) { t.Helper(); testenv.Must(t, err) }
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	config := stream.DefaultConfig()
	flags := windowFlags{Window: time.Minute, Slide: time.Minute}
	flags.Rounds = 1
	engine, err := flags.engine(nil)
	check(err)
	config.Engine, config.Decoder, config.MentionsTopic = engine, decoder, "mentions"
	config.Kafka, config.Redis = p.Kafka, p.Redis
	consumer, err := stream.New(config)
	check(err)
	stopped := make(chan error)
	go func() { stopped <- consumer.Run(ctx) }()
	defer func() { cancel(); check(<-stopped) }()
	check(consumer.Drain(ctx))

	ended := make(chan struct{})
	close(ended)
	each := func(topic string, use func(broker.Record) error) {
		check(broker.Follower{Kafka: p.Kafka, Topic: topic, FromStart: true, Until: ended}.Each(ctx, use))
	}
	posts, reasons := map[string]post.Post{}, []string(nil)
	each(config.MentionsTopic, func(raw broker.Record) error {
		if raw.Value == nil {
			delete(posts, string(raw.Key))
			return nil
		}
		var r trend.PostRecord
		err := json.Unmarshal(raw.Value, &r)
		posts[r.ID] = post.Post{ID: r.ID, Time: r.CreatedAt, Author: r.AuthorID, Text: r.Text, Lang: r.Lang, Repost: r.Repost}
		return err
	})
	each(config.RejectedTopic, func(raw broker.Record) error {
		reasons = append(reasons, raw.Header("reason"))
		return nil
	})
	return posts, reasons
}

func TestWireFormatsThroughKafka(t *testing.T) {
	for _, example := range posttest.WireExamples(t) {
		t.Run(example.Name, func(t *testing.T) {
			t.Parallel()
			var messages []kafka.Message
			for _, record := range example.Records() {
				messages = append(messages, kafka.Message{Value: record})
			}
			var gone post.Retractions
			for _, d := range example.Deletes {
				gone.Add(d)
			}
			want := map[string]post.Post{}
			for _, p := range example.Posts {
				if p.EditID == "" && !gone.Covers(p.ID, p.LocalID, p.Author, p.Time) { // an edit is not a second post
					p.LocalID = ""
					want[p.ID] = p
				}
			}
			if got, rejected := throughKafka(t, post.Decoder{}, messages...); !maps.Equal(got, want) || rejected != nil {
				t.Errorf("got  %+v, rejected %q\nwant %+v", got, rejected, want)
			}
		})
	}
}

func TestKafkaConnectDeletesThroughKafka(t *testing.T) {
	t.Parallel()
	got, rejected := throughKafka(t, post.Decoder{},
		kafka.Message{Value: []byte(inputLine(1, "Hello"))},
		kafka.Message{Value: []byte(inputLine(2, "Hello"))},
		kafka.Message{Key: []byte(`{"StatusId":1}`)},
	)
	if len(got) != 1 || got["2"].Text != "Hello" || rejected != nil {
		t.Errorf("got %+v, rejected %q", got, rejected)
	}
}

func TestPlainTextThroughKafka(t *testing.T) {
	t.Parallel()
	got, rejected := throughKafka(t, post.Decoder{Format: post.Text}, kafka.Message{Value: []byte("{sigh} Lisbon"), Time: inputStart})
	want := map[string]post.Post{"tweets/0/0": {ID: "tweets/0/0", Time: inputStart, Text: "{sigh} Lisbon"}}
	if !maps.Equal(got, want) || rejected != nil {
		t.Errorf("got %+v, rejected %q", got, rejected)
	}
}

func TestRefusalsThroughKafkaStopNothing(t *testing.T) {
	t.Parallel()
	got, rejected := throughKafka(t, post.Decoder{},
		kafka.Message{Value: []byte("\x00\x00\x00\x00\x07\x02\x16Port Verrin")},
		kafka.Message{Value: []byte("\x00\x12\x0bPort Verrin"), Headers: []kafka.Header{{Key: "__value_schema_id", Value: []byte("1")}}},
		kafka.Message{Value: []byte(inputLine(1, "Hello") + strings.Repeat(" ", post.MaxRecordBytes))},
		kafka.Message{Value: []byte(inputLine(2, strings.Repeat("a", post.MaxTextLength+1)))},
		kafka.Message{Value: []byte(strings.Repeat("[", post.MaxDepth+1))},
		kafka.Message{Value: []byte(inputLine(3, "Hello"))},
	)
	slices.Sort(rejected)
	if len(got) != 1 || got["3"].Text != "Hello" || !slices.Equal(rejected, []string{"avro", "protobuf", "too_deep", "too_large", "too_large"}) {
		t.Errorf("got %+v, rejected %q", got, rejected)
	}
}
