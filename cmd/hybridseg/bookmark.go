package main

import (
	"context"
	"log/slog"
	"time"

	"hybridseg/access"
	"hybridseg/stream/broker"
)

// A bookmark keeps a live source's cursor in Kafka, as the note on a commit by a group of its own.
// That needs no further topic, and goes when the input topic does.
type bookmark struct {
	kafka        *access.Kafka
	topic, group string
	log          *slog.Logger

	moved   time.Time
	failing bool
}

// read returns the cursor, or "" if there is none.
func (b *bookmark) read(ctx context.Context) (string, error) {
	commits, err := broker.Committed(ctx, b.kafka, b.group, b.topic)
	return commits[0].Metadata, err
}

// move stores a cursor, once a second at most. A failure only means that a restart repeats more posts.
func (b *bookmark) move(ctx context.Context, cursor string) {
	if b == nil || cursor == "" || time.Since(b.moved) < time.Second {
		return
	}
	// The offset is the partition's end, so that tools which watch groups see no lag.
	end, err := broker.OffsetsIn(ctx, b.kafka, b.topic, broker.End, 0)
	if err == nil {
		err = broker.CommitAlone(ctx, b.kafka, b.group, b.topic, broker.Commit{Offset: end[0], Metadata: cursor})
	}
	if err != nil && !b.failing && ctx.Err() == nil {
		b.log.Warn("cannot store the source's cursor", "cause", err)
	}
	b.moved, b.failing = time.Now(), err != nil
}
