package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strconv"

	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/broker"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

type tailCommand struct {
	OutputTopic string `default:"entities" env:"HYBRIDSEG_OUTPUT_TOPIC" help:"Topic of entities to follow."`
	FromStart   bool   `help:"Start with the oldest record, not the next."`
	JSON        bool   `help:"Write the records in place of a table."`
	Top         *uint  `placeholder:"N" help:"Show each window's N highest entities; 0 is all (default: 10, or all with --json)."`
	Type        string `placeholder:"T" help:"Show one type: person, location, organization, product, work, other, or one of your own model's."`
	kafkaFlags
}

const tableRows = 10

func (c *tailCommand) Run(ctx context.Context, con *console) error {
	options := table.Options{Type: c.Type, Live: true}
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
	if !c.FromStart && table.IsTerminal(con.err) {
		fmt.Fprintf(con.err, "Waiting for the next window on %q. --from-start also shows earlier ones.\n", c.OutputTopic)
	}
	show := tablePrinter(table.New(con.out, options).Show)
	if c.JSON {
		show = jsonPrinter(con.out, options)
	}
	follower := broker.Follower{Kafka: kafka, Topic: c.OutputTopic, FromStart: c.FromStart, Log: con.log}
	if err := followEntities(ctx, follower, con.log, show); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// An entityPrinter takes each record of the entities topic, parsed and as it came.
type entityPrinter func(trend.Record, broker.Record) error

// followEntities passes over what is not an entity record, and says so once.
func followEntities(ctx context.Context, follower broker.Follower, log *slog.Logger, show entityPrinter) error {
	warned := false
	return follower.Each(ctx, func(raw broker.Record) error {
		var record trend.Record
		if version := raw.Header("schema-version"); version != "" && version != trend.SchemaVersion {
			return fmt.Errorf("%q has records of schema version %q and this release reads %s: upgrade it",
				follower.Topic, version, trend.SchemaVersion)
		}
		if json.Unmarshal(raw.Value, &record) == nil && record.Key != "" && record.Rank > 0 {
			return show(record, raw)
		}
		if !warned {
			log.Warn("passing over records that are not entities: is this the output topic?",
				"topic", follower.Topic, "partition", raw.Partition, "offset", raw.Offset)
		}
		warned = true
		return nil
	})
}

// tablePrinter shows each window once it is whole.
func tablePrinter(show func(trend.Summary) error) entityPrinter {
	var assembler trend.Assembler
	return func(record trend.Record, raw broker.Record) error {
		revision, _ := strconv.ParseInt(raw.Header("revision"), 10, 64) // a copy without headers has one revision
		if window, whole := assembler.Add(record, revision); whole {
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
			for _, record := range table.Select(window.Top, options.Type, options.Top) {
				if err := encoder.Encode(record); err != nil {
					return err
				}
			}
			return nil
		})
	}
	var line bytes.Buffer
	return func(record trend.Record, raw broker.Record) error {
		if options.Type != "" && !lists.MeansType(options.Type, record.Type) || options.Top > 0 && record.Rank > options.Top {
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
