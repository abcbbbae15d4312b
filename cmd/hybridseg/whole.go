package main

import (
	"context"
	"log/slog"
	"time"

	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// A wholeWindow is all the entity records of one publication.
type wholeWindow struct {
	revision int64
	records  []trend.Record
}

// A completer gives a window's record the entities beyond its top 50, so that a table can tell how
// far a name has risen from there.
type completer struct {
	wholes  chan wholeWindow
	latest  wholeWindow
	overdue bool // the last wait was in vain, so the next windows do not wait
}

// newCompleter follows a topic of entities until ctx ends. If it cannot, windows stay as they are.
func newCompleter(ctx context.Context, follower broker.Follower, entities string) *completer {
	c := &completer{wholes: make(chan wholeWindow)}
	follower.Topic, follower.Log = entities, slog.New(slog.DiscardHandler)
	go func() {
		var assembler trend.Assembler
		_ = followEntities(ctx, follower, func(record trend.Record, raw broker.Record) error {
			if window, whole := assembler.Add(record, revisionOf(raw)); whole {
				select {
				case c.wholes <- wholeWindow{revisionOf(raw), window.Top}:
				case <-ctx.Done():
				}
			}
			return ctx.Err()
		})
	}()
	return c
}

// complete takes windows in the order of their publication. Their entities were published just before them.
func (c *completer) complete(window trend.Summary, revision int64) trend.Summary {
	const patience, glance = 3 * time.Second, time.Millisecond
	for window.WindowEntities > 0 && c.latest.revision < revision {
		wait := patience
		if c.overdue {
			wait = glance
		}
		select {
		case c.latest = <-c.wholes:
			c.overdue = false
		case <-time.After(wait):
			c.overdue = true
			return window
		}
	}
	if c.latest.revision == revision && len(c.latest.records) > len(window.Top) {
		window.Top = c.latest.records
	}
	return window
}
