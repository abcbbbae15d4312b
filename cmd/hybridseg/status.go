package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"hybridseg/stream"
)

type statusCommand struct {
	JSON bool `help:"Write the status as JSON."`
	groupFlags
}

func (c *statusCommand) Run(ctx context.Context, con *console) error {
	s, err := c.connect()
	if err != nil {
		return err
	}
	defer s.close()
	status, err := stream.ReadStatus(ctx, s.kafka, s.redis, c.Group)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(con.out).Encode(status)
	}
	return printStatus(con.out, status)
}

func printStatus(out io.Writer, s *stream.Status) error {
	timeOr := func(t time.Time, absent string) string {
		if t.IsZero() {
			return absent
		}
		return t.Format(time.RFC3339)
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Group %s reads %s, in windows of %s every %s, with model %s.\n", s.Group, s.InputTopic, s.Window, s.Slide, s.Model)
	fmt.Fprintf(w, "Last publication: %s.\n", timeOr(s.Published, "none"))
	fmt.Fprintln(w, "\nPARTITION\tOWNER\tOFFSET\tLAG\tWATERMARK\tHELD")
	for _, p := range s.Partitions {
		fmt.Fprintf(w, "%d\t%s\t%d\t%d\t%s\t%d\n", p.Partition, cmp.Or(p.Owner, "none"), p.Offset, p.Lag, timeOr(p.Watermark, "none"), p.Held)
	}
	if len(s.Windows) > 0 {
		fmt.Fprintln(w, "\nWINDOW START\tEND\tPOSTS\tSTATE")
	}
	for _, window := range s.Windows {
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", window.Start.Format(time.RFC3339), window.End.Format(time.RFC3339), window.Posts, window.State)
	}
	fmt.Fprintln(w, "\nThe next window is waiting for:")
	for _, reason := range s.WaitingFor {
		fmt.Fprintln(w, "  "+reason)
	}
	return w.Flush()
}
