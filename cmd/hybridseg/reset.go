package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"hybridseg/stream"
)

type resetCommand struct {
	Rebuild bool `help:"Keep the offsets in Kafka, so that the group goes on where it was, with its baselines: for another --window or --slide."`
	Yes     bool `help:"Do not ask for confirmation."`
	groupFlags
}

func (c *resetCommand) Run(ctx context.Context, con *console) error {
	s, err := c.connect()
	if err != nil {
		return err
	}
	defer s.close()
	loses, next := "its open windows, its burst baselines and its offsets", "begin at --start, and publish those windows again"
	if c.Rebuild {
		loses, next = "its state in Redis", "restore its baselines and read its open windows again from Kafka"
	}
	if !c.Yes {
		fmt.Fprintf(con.err, "Group %s will lose %s. No topic is changed. Go on? [y/N] ", c.Group, loses)
		if !confirmed(ctx, con) {
			return errors.New("nothing was reset: answer yes, or pass --yes")
		}
	}
	if err := stream.Reset(ctx, s.kafka, s.redis, c.Group, c.Rebuild); err != nil {
		return err
	}
	fmt.Fprintf(con.err, "Group %s is reset. Its next consumer will %s.\n", c.Group, next)
	return nil
}

func confirmed(ctx context.Context, con *console) bool {
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(con.in).ReadString('\n') // the end of input is a no
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}
