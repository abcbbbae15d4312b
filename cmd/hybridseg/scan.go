package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"hybridseg/cmd/hybridseg/internal/progress"
	"hybridseg/cmd/hybridseg/internal/table"
	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

type scanCommand struct {
	File string `arg:"" help:"File of posts, or - for standard input."`
	JSON bool   `help:"Write every record, as on the output topic, in place of each window's top ten."`
	storyFlag
	replayFlags
	inputFlags
	Header bool `help:"In a pipe, name the columns in a first line."`
}

const (
	scanTableRows   = 10
	recordsPerWrite = 256
)

var errScanEnded = errors.New("scan ended")

func (c *scanCommand) Run(ctx context.Context, con *console) error {
	engine, err := c.engine(con)
	if err != nil {
		return err
	}
	meter := progress.New(con.err)
	defer meter.Clear()
	log := meter.Above(con.err)

	var summary postfile.Summary
	var readErr error
	posts := func(yield func(post.Post) bool) {
		summary, readErr = c.read(ctx, con, meter, c.File, timeOrderDated, func(p post.Post) error {
			if !yield(p) {
				return errScanEnded
			}
			return nil
		})
	}
	strays := 0
	reject := func(p post.Post, reason string) {
		if strays++; strays <= reportsPerReason {
			fmt.Fprintf(log, "%s: the post %.40q, dated %s, is rejected as %s\n",
				inputName(c.File), cmp.Or(p.ID, p.Text), p.Time.Format(time.RFC3339), reason)
		}
	}

	show := c.printer(con.out)
	windows, duplicates := 0, 0
	for count, report := range scan.Windows(engine, c.Grace, posts, reject) {
		if readErr != nil { // the windows still open lack posts, so they are not final
			break
		}
		meter.Clear()
		if err := cmp.Or(ctx.Err(), show(report)); err != nil {
			return err
		}
		windows, duplicates = windows+1, duplicates+count.Outcome.Duplicate
	}
	if readErr != nil {
		return readErr
	}
	summary.Posts, summary.Rejected = summary.Posts-strays, summary.Rejected+strays
	fmt.Fprintf(log, "%s; %s, %s\n", describeInput(c.File, summary), counted(duplicates, "duplicate"), counted(windows, "window"))
	return nil
}

func (c *scanCommand) printer(out io.Writer) func(trend.Report) error {
	if !c.JSON {
		t := table.New(out, table.Options{Top: cmp.Or(c.Top, scanTableRows), Stories: c.Stories})
		if c.Header {
			t.ShowHeader()
		}
		return func(report trend.Report) error {
			report.Summary.Top = trend.Shown(report.Records)
			return t.Show(report.Summary)
		}
	}
	if c.Stories {
		show := storyPrinter(out, table.Options{})
		return func(report trend.Report) error { return show(report.Summary) }
	}
	if table.IsTerminal(out) {
		out = safeJSONWriter{out}
	}
	var lines []byte
	var encoder trend.RecordEncoder
	return func(report trend.Report) error {
		for records := range slices.Chunk(report.Records, recordsPerWrite) {
			lines = lines[:0]
			for i := range records {
				lines = append(encoder.Append(lines, &records[i]), '\n')
			}
			if _, err := out.Write(lines); err != nil {
				return err
			}
		}
		return nil
	}
}

// A safeJSONWriter takes whole lines of JSON, and escapes what could command a terminal.
type safeJSONWriter struct{ io.Writer }

func (w safeJSONWriter) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		if _, err := w.Writer.Write(append(table.SafeJSON(bytes.TrimSuffix(line, []byte("\n"))), '\n')); err != nil {
			return 0, err
		}
	}
	return len(lines), nil
}
