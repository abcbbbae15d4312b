package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/internal/embedded"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
	"hybridseg/stream/post/posttest"
)

// A produceTarget is a broker to produce to.
type produceTarget struct{ *embedded.Servers }

func startProduceTarget(t *testing.T) produceTarget {
	servers, err := embedded.Start(embedded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(servers.Close)
	return produceTarget{servers}
}

func (p produceTarget) args(more ...string) []string {
	return append([]string{"produce", "--brokers", p.Kafka.Brokers[0]}, more...)
}

// await returns a topic's first n records, and their posts.
func (p produceTarget) await(t *testing.T, topic string, n int) (records []broker.Record, posts []post.Post) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	err := broker.Follower{Kafka: p.Kafka, Topic: topic, FromStart: true}.Each(ctx, func(r broker.Record) error {
		decoded, rejection := post.Decoder{}.Decode(r.Value)
		if rejection != nil {
			t.Errorf("%s: %v", r.Value, rejection)
		}
		if records, posts = append(records, r), append(posts, decoded...); len(records) == n {
			cancel()
		}
		return nil
	})
	if len(records) != n {
		t.Fatalf("got %d records, want %d: %v", len(records), n, err)
	}
	return records, posts
}

func TestProduceSendsEveryExampleInTimeOrder(t *testing.T) {
	target := startProduceTarget(t)
	start := time.Now().Truncate(time.Second)
	for _, example := range posttest.Examples(t) {
		path := inputFile(t, example.Name, string(example.Data))
		invoke(t, "", target.args("--input-topic", example.Name, path)...).expect(t, 0, fmt.Sprint(len(example.Posts), " sent"))

		records, got := target.await(t, example.Name, len(example.Posts))
		slices.SortStableFunc(example.Posts, func(a, b post.Post) int { return a.Time.Compare(b.Time) })
		if !slices.Equal(got, example.Posts) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", example.Name, got, example.Posts)
		}
		if r := records[0]; r.Time.Before(start) || string(r.Key) != got[0].ID {
			t.Errorf("%s: the record has the time %v and the key %q", example.Name, r.Time, r.Key)
		}
	}
}

func TestProduceSendsManyPostsAndTheLongestText(t *testing.T) {
	target := startProduceTarget(t)
	var input strings.Builder
	const posts = 3*sendBatch + 1
	for i := range posts - 1 {
		input.WriteString(inputLine(i, "Hello"))
	}
	input.WriteString(inputLine(posts, strings.Repeat("<", post.MaxTextLength))) // six bytes each in JSON
	invoke(t, input.String(), target.args("--speed=1e6", "-")...).expect(t, 0)
	if _, got := target.await(t, "tweets", posts); !slices.IsSortedFunc(got, func(a, b post.Post) int { return a.Time.Compare(b.Time) }) {
		t.Error("the posts are out of order")
	}
}

func TestProduceForwardsALiveFeedAtOnce(t *testing.T) {
	target := startProduceTarget(t)
	examples := posttest.Examples(t)
	jetstream := examples[slices.IndexFunc(examples, func(e posttest.Example) bool { return strings.HasPrefix(e.Name, "bluesky") })]
	stdin, feed := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var stderr bytes.Buffer
	status := make(chan int)
	go func() { status <- execute(ctx, target.args("-"), stdin, io.Discard, &stderr) }()

	if _, err := feed.Write(jetstream.Data); err != nil {
		t.Fatal(err)
	}
	if _, got := target.await(t, "tweets", len(jetstream.Posts)); !slices.Equal(got, jetstream.Posts) {
		t.Errorf("got %+v", got)
	}
	interrupt() // with the pipe still open
	invocation{status: <-status, err: stderr.String()}.expect(t, 0, "3 posts read, 3 skipped, 0 rejected; 3 sent to tweets")
}

func TestProduceStopsWhenAPipeRunsBackwards(t *testing.T) {
	target := startProduceTarget(t)
	for posts, sent := range map[int]string{5: "after sending 5 posts", 500: "after sending 20 posts"} {
		var input strings.Builder
		for i := range posts {
			input.WriteString(inputLine(-10*i, "Hello"))
		}
		invoke(t, input.String(), target.args("-")...).expect(t, 1, "run backwards", sent)
	}
}

func TestProduceFailures(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	go func() { // a server that hangs up
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			_ = connection.Close()
		}
	}()
	address := listener.Addr().String()
	invoke(t, strings.Repeat(inputLine(1, "Hello"), 3*sendBatch), "produce", "--brokers", address, "-").expect(t, 1, address)
	invoke(t, "oops", "produce", "--brokers", address, "-").expect(t, 1, "no usable post")
	invoke(t, "", "produce", "--brokers", address, "--speed=-1", "-").expect(t, 2, "--speed")
}
