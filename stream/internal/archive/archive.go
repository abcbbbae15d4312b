// Package archive keeps a group's timeline. Redis has its windows for any consumer to serve, and the
// state topic has the final ones in case Redis is lost. docs/state.md specifies both.
package archive

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

const keyKind = "window"

func nameOf(end time.Time, revision int64) string {
	return fmt.Sprintf("%d.%d", end.UnixMilli(), revision)
}

func endOf(name string) time.Time {
	end, _, _ := strings.Cut(name, ".")
	milliseconds, _ := strconv.ParseInt(end, 10, 64) // a damaged name expires
	return time.UnixMilli(milliseconds)
}

func recordOf(t *task.Task, lineage string, end time.Time, value []byte) kafka.Message {
	key := fmt.Appendf(nil, "%s%s/%d", t.StateKey(keyKind), lineage, end.UnixMilli())
	return kafka.Message{Topic: t.Topics.State, Key: key, Value: value}
}

// A Change is what one publication does to the timeline.
type Change struct {
	store.TimelineChange
	Records []kafka.Message // for the state topic
}

// Add returns the change that adds a publication.
func Add(ctx context.Context, t *task.Task, lineage string, report trend.Report, revision int64) (c Change, err error) {
	end := report.Summary.WindowEnd
	c.Add.Name = nameOf(end, revision)
	if c.Add.Data, err = timeline.Pack(report, revision, timeline.MaxBytes); err != nil || !report.Summary.Final {
		return c, err
	}
	limit, err := t.Limit(ctx, t.Topics.State)
	if err != nil {
		return c, err
	}
	record := recordOf(t, lineage, end, c.Add.Data)
	if room := limit - len(record.Key); len(record.Value) > room {
		record.Value, err = timeline.Pack(report, revision, room)
	}
	c.Records = []kafka.Message{record}
	return c, err
}

// A Sweep says which windows give way to a publication.
type Sweep struct {
	End   time.Time // of the window that is published, whose earlier revisions go
	Final bool      // only then do others go
	Few   int       // how many stay, however old
	// The stream goes on from a final window, so one that a stray opened at the Horizon or later is not the latest.
	Horizon time.Time
}

// Sweep makes the change drop windows too. The caller must hold the group's lease.
func (c *Change) Sweep(ctx context.Context, t *task.Task, lineage string, s Sweep) error {
	names, err := t.Store.Timeline(ctx)
	ends, leaving := []time.Time{s.End}, map[int64]bool{}
	for _, name := range names {
		if end := endOf(name); s.Final && !end.Before(s.Horizon) {
			leaving[end.UnixMilli()] = true
		} else {
			ends = append(ends, end)
		}
	}
	if s.Final {
		slices.SortFunc(ends, time.Time.Compare)
		for _, end := range timeline.Expired(slices.CompactFunc(ends, time.Time.Equal), s.End, s.Few) {
			leaving[end.UnixMilli()] = true
		}
	}
	for _, name := range names {
		switch end := endOf(name); {
		case end.Equal(s.End):
			c.Drop = append(c.Drop, name)
		case leaving[end.UnixMilli()]:
			c.Drop, c.Records = append(c.Drop, name), append(c.Records, recordOf(t, lineage, end, nil))
		}
	}
	return err
}
