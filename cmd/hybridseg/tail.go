package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"hybridseg/access"
	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/broker"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

type tailCommand struct {
	OutputTopic  string  `default:"entities" env:"HYBRIDSEG_OUTPUT_TOPIC" help:"Topic of entities to follow."`
	WindowsTopic string  `placeholder:"NAME" env:"HYBRIDSEG_WINDOWS_TOPIC" help:"Topic of windows, which has the stories (default: the output's name + -windows)."`
	FromStart    bool    `help:"Start with the oldest record, not the next."`
	JSON         bool    `help:"Write the records in place of a table."`
	Top          *uint   `placeholder:"N" help:"Show each window's N highest entities or stories; 0 is all (default: 10, or all with --json)."`
	Type         string  `placeholder:"T" help:"Show one type: person, location, organization, product, work, other, or one of your own model's."`
	MinScore     float64 `placeholder:"X" help:"Show only entities and stories that score at least X."`
	storyFlag
	kafkaFlags
}

const tableRows = 10

func (c *tailCommand) Run(ctx context.Context, con *console) error {
	switch {
	case c.Stories && c.Type != "":
		return usageError{errors.New("--type is for entities, so it does not go with --stories")}
	case !(c.MinScore >= 0):
		return usageError{errors.New("--min-score cannot be negative")}
	}
	options := table.Options{Type: c.Type, MinScore: c.MinScore, Stories: c.Stories, Live: true}
	if c.Top != nil {
		options.Top = int(*c.Top)
	} else if !c.JSON {
		options.Top = tableRows
	}
	if c.Type != "" && lists.ShippedType(c.Type) == "" {
		fmt.Fprintf(con.err, "%q is not a type of the shipped model, so only a consumer with --model can publish it.\n", c.Type)
	}
	kafka, err := c.openKafka()
	if err != nil {
		return err
	}
	defer kafka.Close()
	follower := broker.Follower{Kafka: kafka, Topic: c.OutputTopic, FromStart: c.FromStart, Log: con.log}
	windows := cmp.Or(c.WindowsTopic, c.OutputTopic+"-windows")
	// A window's record has its stories, and enough entities for most screens.
	suffices := table.IsTerminal(con.out) && !c.JSON && c.Type == "" && 0 < options.Top && options.Top <= trend.SummaryTop
	byWindow := c.Stories || suffices && (hasTopic(ctx, kafka, windows) || !hasTopic(ctx, kafka, c.OutputTopic))
	if byWindow {
		follower.Topic = windows
	}
	if !c.FromStart && table.IsTerminal(con.err) {
		fmt.Fprintf(con.err, "Waiting for the next window on %q. --from-start also shows earlier ones.\n", follower.Topic)
	}
	switch show := table.New(con.out, options).Show; {
	case byWindow && c.JSON:
		err = followWindows(ctx, follower, "", storyPrinter(con.out, options))
	case c.Stories:
		err = followWindows(ctx, follower, "", show)
	case byWindow:
		err = followWindows(ctx, follower, c.OutputTopic, show)
	case c.JSON:
		err = followEntities(ctx, follower, jsonPrinter(con.out, options))
	default:
		err = followEntities(ctx, follower, tablePrinter(show))
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func hasTopic(ctx context.Context, kafka *access.Kafka, topic string) bool {
	_, err := broker.Partitions(ctx, kafka, topic)
	return err == nil
}

// An entityPrinter takes each record of the entities topic, parsed and as it came.
type entityPrinter func(trend.Record, broker.Record) error

func followEntities(ctx context.Context, follower broker.Follower, show entityPrinter) error {
	return followRecords(ctx, follower, "entities", func(r *trend.Record) bool { return r.Key != "" && r.Rank > 0 }, show)
}

// followRecords passes over what is not of the kind that it wants, and says so once.
func followRecords[R any](ctx context.Context, follower broker.Follower, kind string, isWanted func(*R) bool, show func(R, broker.Record) error) error {
	warned := false
	return follower.Each(ctx, func(raw broker.Record) error {
		var record R
		if version := raw.Header("schema-version"); version != "" && version != trend.SchemaVersion {
			return fmt.Errorf("%q has records of schema version %q and this release reads %s: upgrade it",
				follower.Topic, version, trend.SchemaVersion)
		}
		if json.Unmarshal(raw.Value, &record) == nil && isWanted(&record) {
			return show(record, raw)
		}
		if !warned {
			follower.Log.Warn("passing over records that are not "+kind+": is this the right topic?",
				"topic", follower.Topic, "partition", raw.Partition, "offset", raw.Offset)
		}
		warned = true
		return nil
	})
}

func revisionOf(raw broker.Record) int64 {
	revision, _ := strconv.ParseInt(raw.Header("revision"), 10, 64) // a copy without headers has one revision
	return revision
}

// tablePrinter shows each window once it is whole.
func tablePrinter(show windowPrinter) entityPrinter {
	var assembler trend.Assembler
	return func(record trend.Record, raw broker.Record) error {
		if window, whole := assembler.Add(record, revisionOf(raw)); whole {
			return show(window)
		}
		return nil
	}
}

func jsonPrinter(out io.Writer, options table.Options) entityPrinter {
	if table.IsTerminal(out) {
		out = safeJSONWriter{out}
	}
	if options.Type != "" && options.Top > 0 { // only a whole window shows which are the first of a type
		encoder := json.NewEncoder(out)
		return tablePrinter(func(window trend.Summary) error {
			for _, record := range options.Select(window.Top) {
				if err := encoder.Encode(record); err != nil {
					return err
				}
			}
			return nil
		})
	}
	var line bytes.Buffer
	return func(record trend.Record, raw broker.Record) error {
		if !options.Keeps(record) || options.Top > 0 && record.Rank > options.Top {
			return nil
		}
		if err := json.Compact(&line, raw.Value); err != nil {
			return err
		}
		line.WriteByte('\n')
		_, err := line.WriteTo(out)
		return err
	}
}
