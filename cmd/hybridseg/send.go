package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
)

const (
	sendBatch = 2000 // posts
	// lastSendWait is how long an interrupted command goes on trying to send what it has read.
	lastSendWait = 5 * time.Second
)

// A postSource calls send with each of its posts. A live one gives the cursor from which it would go on at that post.
type postSource func(ctx context.Context, send func(p post.Post, cursor string) error) error

type outgoing struct {
	message kafka.Message
	cursor  string
}

// sendPosts writes the posts that source gives it to a topic, and returns how many Kafka has
// acknowledged. Posts that come while one batch is on its way make up the next, so a file goes in
// large batches and a trickle goes at once. What source has given is sent even if it then fails.
// Once the topic has been found, it waits out whatever waiting can cure, and logs each cause.
// mark, which may be nil, is kept at or before the first post that Kafka lacks.
func sendPosts(
	ctx context.Context, cluster *access.Kafka, topic string, log *slog.Logger, source postSource, mark *bookmark,
) (sent int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	sending, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	context.AfterFunc(ctx, func() { time.AfterFunc(lastSendWait, giveUp) })
	queue := make(chan outgoing, sendBatch)
	var sourceErr error
	go func() {
		defer close(queue)
		sourceErr = source(ctx, func(p post.Post, cursor string) error {
			queue <- outgoing{postMessage(topic, p), cursor}
			return nil
		})
	}()

	writer := broker.NewWriter(cluster, broker.InputTopic(topic))
	defer writer.Close()
	var awaited string // the last cause logged
	writer.OnRetry = func(err error) {
		if err.Error() != awaited {
			awaited = err.Error()
			log.Warn("waiting and trying again", "cause", err)
		}
	}
	var batch []kafka.Message
	for first := range queue {
		for batch = append(batch[:0], first.message); len(queue) > 0 && len(batch) < sendBatch; {
			batch = append(batch, (<-queue).message)
		}
		if err == nil && sent == 0 { // not sooner, so that a wrong file makes no topic
			err = broker.EnsureTopics(ctx, cluster, broker.InputTopic(topic))
		}
		if err == nil {
			mark.move(sending, first.cursor)
			err = writer.Write(sending, batch)
		}
		if err != nil {
			cancel()
			continue
		}
		sent += len(batch)
		if awaited != "" {
			awaited = ""
			log.Info("working again")
		}
	}
	if err != nil && sending.Err() != nil { // not a cancellation, which passes for a clean end
		err = fmt.Errorf("interrupted with posts unsent: %s", cmp.Or(awaited, "Kafka has not answered"))
	}
	return sent, cmp.Or(err, sourceErr)
}

// postMessage leaves the record's time for the writer to set to the present: with an old post's
// own, retention would delete it at once. The key sends the copies of a post to one partition.
func postMessage(topic string, p post.Post) kafka.Message {
	message := kafka.Message{Topic: topic, Value: post.AppendRecord(make([]byte, 0, len(p.Text)+160), p)}
	if p.ID != "" {
		message.Key = []byte(p.ID)
	}
	return message
}
