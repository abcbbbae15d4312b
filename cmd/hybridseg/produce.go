package main

import (
	"context"
	"errors"
	"fmt"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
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

	var summary postfile.Summary
	sent, err := sendPosts(ctx, cluster, c.InputTopic, con.log, func(ctx context.Context, send func(post.Post) error) (err error) {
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
func (c *produceCommand) replay(ctx context.Context, con *console, meter *progress.Meter, send func(post.Post) error) (postfile.Summary, error) {
	in := timeOrder
	if c.File == "-" {
		in = inputOrder
	}
	pacer := postfile.Pacer{Speed: c.Speed}
	var direction postfile.Direction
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
