package main

import (
	"context"
	"encoding/json"
	"io"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/broker"
	"hybridseg/stream/trend"
)

// storyFlag is alike in scan, demo and tail.
type storyFlag struct {
	Stories bool `help:"Show each window's stories in place of its entities."`
}

// A windowPrinter takes a window's record.
type windowPrinter func(trend.Summary) error

// storyPrinter writes stories as JSON, one a line.
func storyPrinter(out io.Writer, options table.Options) windowPrinter {
	if table.IsTerminal(out) {
		out = safeJSONWriter{out}
	}
	encoder := json.NewEncoder(out)
	return func(window trend.Summary) error {
		for _, s := range options.SelectStories(window.Stories) {
			if err := encoder.Encode(s); err != nil {
				return err
			}
		}
		return nil
	}
}

// followWindows shows the records of a windows topic, less those that were sent twice running.
// Given a topic of entities, it completes each window's Top from there.
func followWindows(ctx context.Context, follower broker.Follower, entities string, show windowPrinter) error {
	var entitiesOf *completer
	if entities != "" {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		entitiesOf = newCompleter(ctx, follower, entities)
	}
	var last string
	isWindow := func(w *trend.Summary) bool { return w.Top != nil && !w.WindowEnd.IsZero() }
	return followRecords(ctx, follower, "windows", isWindow, func(window trend.Summary, raw broker.Record) error {
		revision := raw.Header("revision")
		if revision != "" && revision == last {
			return nil
		}
		if last = revision; entitiesOf != nil {
			window = entitiesOf.complete(window, revisionOf(raw))
		}
		return show(window)
	})
}
