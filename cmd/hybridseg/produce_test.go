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

	"hybridseg/access/embedded"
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

		records, all := target.await(t, example.Name, len(example.Posts)+len(example.Deletes))
		got, deletes := posttest.Split(all)
		for i, d := range deletes {
			if want := example.Deletes[i]; d.ID != want.ID || d.LocalID != want.LocalID || d.Time.IsZero() {
				t.Errorf("%s: got the delete %+v, want %+v with a time", example.Name, d, want)
			}
		}
		slices.SortStableFunc(example.Posts, func(a, b post.Post) int { return a.Time.Compare(b.Time) })
		if !slices.Equal(got, example.Posts) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", example.Name, got, example.Posts)
		}
		for i, r := range records {
			if r.Time.Before(start) || string(r.Key) != all[i].ID {
				t.Errorf("%s: a record has the time %v and the key %q", example.Name, r.Time, r.Key)
			}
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
	if _, got := target.await(t, "tweets", 4); !slices.Equal(got, slices.Insert(jetstream.Posts, 2, jetstream.Deletes...)) {
		t.Errorf("got %+v", got)
	}
	interrupt() // with the pipe still open
	invocation{status: <-status, err: stderr.String()}.expect(t, 0, "3 posts read, 3 skipped, 0 rejected; 3 sent to tweets, with 1 delete")
}

func TestAConsumerLosesNothingOfAPipeThatIsNewestFirst(t *testing.T) {
	const posts = 300
	for name, page := range map[string]int{"in pages": 100, "throughout": posts} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var input strings.Builder
			for i := range posts { // a page spans many windows
				input.WriteString(inputLine(10*(i/page*page+page-i%page), "Hello"))
			}
			target := startProduceTarget(t)
			invoke(t, input.String(), target.args("-")...).expect(t, 0, "300 sent")
			if got, rejected := target.consume(t, post.Decoder{}); len(got) != posts || rejected != nil {
				t.Errorf("%d posts were counted, and %q rejected", len(got), rejected)
			}
		})
	}
}

func TestProduceWarnsOfPagesIntoThePastThatItCannotSort(t *testing.T) {
	var input strings.Builder
	for i := range 60 { // each page is oldest first, so none is held
		input.WriteString(inputLine(i%20-i/20*100, "Hello"))
	}
	const warning = "the consumer will reject posts as late"
	if result := invoke(t, input.String(), startProduceTarget(t).args("-")...).expect(t, 0); strings.Count(result.err, warning) != 1 {
		t.Errorf("got %s", result.err)
	}
}

func TestProduceForwardsAFileOfDeletesAlone(t *testing.T) {
	file := inputFile(t, "deletes.jsonl", `{"user_suspend":{"id":7}}`)
	invoke(t, "", startProduceTarget(t).args(file)...).expect(t, 0, "0 posts read, 1 skipped", "with 1 delete")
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
