package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/segmentio/kafka-go"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/internal/access"
	"hybridseg/stream/broker"
	"hybridseg/stream/post"
)

type produceCommand struct {
	File       string  `arg:"" help:"File of posts, sent in time order; or - for standard input, forwarded as it comes."`
	InputTopic string  `default:"tweets" env:"HYBRIDSEG_INPUT_TOPIC" help:"Topic to send the posts to."`
	Speed      float64 `placeholder:"N" help:"Replay at N times real time (default: as fast as possible)."`
	kafkaFlags
	inputFlags
}

func (c *produceCommand) Run(ctx context.Context, con *console) error {
	if !(c.Speed >= 0) {
		return usageError{errors.New("--speed cannot be negative")}
	}
	cluster, err := c.openKafka()
	if err != nil {
		return err
	}
	defer cluster.Close()
	meter := progress.New(con.err)
	defer meter.Clear()

	var summary post.Summary
	sent, err := sendPosts(ctx, cluster, c.InputTopic, func(ctx context.Context, send func(post.Post) error) (err error) {
		summary, err = c.replay(ctx, con, meter, send)
		return err
	})
	endOfLiveFeed := c.File == "-" && errors.Is(err, context.Canceled)
	switch {
	case err == nil || endOfLiveFeed:
		fmt.Fprintf(meter.Above(con.err), "%s; %d sent to %s\n", describeInput(c.File, summary), sent, c.InputTopic)
		return nil
	case sent > 0:
		return fmt.Errorf("%w (after sending %s)", err, counted(sent, "post"))
	}
	return err
}

var errBackwards = errors.New("the times run backwards, so the consumer would reject the posts as late: " +
	"save the input and give produce the file, which it sorts")

// replay calls send with each post when it is due.
func (c *produceCommand) replay(ctx context.Context, con *console, meter *progress.Meter, send func(post.Post) error) (post.Summary, error) {
	in := timeOrder
	if c.File == "-" {
		in = inputOrder
	}
	pacer := post.Pacer{Speed: c.Speed}
	var direction post.Direction
	summary, err := c.read(ctx, con, meter, c.File, in, func(p post.Post) error {
		if direction.Backwards(p.Time) {
			return errBackwards
		}
		if err := pacer.Wait(ctx, p.Time); err != nil {
			return err
		}
		return send(p)
	})
	if err == nil && direction.OnlyBackwards() {
		err = errBackwards
	}
	return summary, err
}

const (
	sendBatch    = 2000 // posts
	sendAttempts = 60   // about a second apart, to outlast a broker's restart
)

// sendPosts writes the posts that source gives it to a topic, and returns how many Kafka has
// acknowledged. Posts that come while one batch is on its way make up the next, so a file goes in
// large batches and a trickle goes at once. What source has given is sent even if it then fails.
func sendPosts(
	ctx context.Context, cluster *access.Kafka, topic string, source func(ctx context.Context, send func(post.Post) error) error,
) (sent int, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := make(chan kafka.Message, sendBatch)
	var sourceErr error
	go func() {
		defer close(queue)
		sourceErr = source(ctx, func(p post.Post) error {
			queue <- postMessage(topic, p)
			return nil
		})
	}()

	writer := broker.NewWriter(cluster)
	writer.MaxAttempts = sendAttempts
	var batch []kafka.Message
	for message := range queue {
		for batch = append(batch[:0], message); len(queue) > 0 && len(batch) < sendBatch; {
			batch = append(batch, <-queue)
		}
		if err == nil && sent == 0 { // not sooner, so that a wrong file makes no topic
			err = broker.EnsureTopics(ctx, cluster, broker.InputTopic(topic))
		}
		if err == nil {
			err = cluster.Explain(writer.WriteMessages(context.WithoutCancel(ctx), batch...))
		}
		if err == nil {
			sent += len(batch)
		} else {
			cancel()
		}
	}
	return sent, cmp.Or(err, sourceErr, writer.Close())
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
