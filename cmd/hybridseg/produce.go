package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
	"hybridseg/stream/trend"
)

type produceCommand struct {
	File       string  `arg:"" optional:"" help:"File of posts, sent in time order; or - for standard input, forwarded as it comes."`
	InputTopic string  `default:"tweets" env:"HYBRIDSEG_INPUT_TOPIC" help:"Topic to send the posts to."`
	Speed      float64 `placeholder:"N" help:"Replay at N times real time (default: as fast as possible)."`
	Listen     string  `placeholder:"HOST:PORT" env:"HYBRIDSEG_LISTEN" help:"With --from, the address of /metrics and /healthz (default: none)."`
	liveFlags
	kafkaFlags
	inputFlags
}

func (c *produceCommand) Run(ctx context.Context, con *console) error {
	if !(c.Speed >= 0) {
		return usageError{errors.New("--speed cannot be negative")}
	}
	if (c.File == "") == (c.From == "") || c.From != "" && c.Speed != 0 {
		return usageError{errors.New("give either a file, or --from and no --speed")}
	}
	cluster, err := c.openKafka()
	if err != nil {
		return err
	}
	defer cluster.Close()
	if c.From != "" {
		return c.follow(ctx, con, cluster)
	}
	meter := progress.New(con.err)
	defer meter.Clear()

	var summary postfile.Summary
	var deletes int
	sent, err := sendPosts(ctx, cluster, c.InputTopic, con.log, func(ctx context.Context, send func(post.Post, string) error) (err error) {
		summary, err = c.replay(ctx, con, meter, func(p post.Post) error {
			if p.Retracts != post.Nothing {
				deletes++
			}
			return send(p, "")
		})
		return err
	}, nil)
	if endOfLiveFeed := c.File == "-" && errors.Is(err, context.Canceled); err != nil && !endOfLiveFeed {
		if sent > 0 {
			err = fmt.Errorf("%w (after sending %s)", err, counted(sent, "record"))
		}
		return err
	}
	outcome := fmt.Sprintf("%s; %d sent to %s", describeInput(c.File, summary), sent-deletes, c.InputTopic)
	if deletes > 0 {
		outcome += ", with " + counted(deletes, "delete")
	}
	fmt.Fprintln(meter.Above(con.err), outcome)
	return nil
}

// replay calls send with each post when it is due.
func (c *produceCommand) replay(ctx context.Context, con *console, meter *progress.Meter, send func(post.Post) error) (postfile.Summary, error) {
	in := timeOrder
	if c.File == "-" {
		in = liveOrder
	}
	pacer := postfile.Pacer{Speed: c.Speed}
	var past pastWatch
	return c.read(ctx, con, meter, c.File, in, func(p post.Post) error {
		if past.reached(p) {
			fmt.Fprintln(meter.Above(con.err), "stdin: the times go on backwards after a pause, so the consumer will reject posts as late: "+
				"save the input and give produce the file, which it sorts")
		}
		if err := pacer.Wait(ctx, p); err != nil {
			return err
		}
		return send(p)
	})
}

// A pastWatch notices a collector that pages into the past, too slowly for its pages to be sorted together.
type pastWatch struct {
	first  time.Time
	before int // consecutive posts from well before the first
}

// reached reports true once at most.
func (w *pastWatch) reached(p post.Post) bool {
	const enough = 10
	switch {
	case p.Retracts != post.Nothing || p.Time.IsZero() || w.before == enough:
		return false
	case w.first.IsZero():
		w.first = p.Time
	case w.first.Sub(p.Time) > trend.DefaultGrace:
		w.before++
	default:
		w.before = 0
	}
	return w.before == enough
}
