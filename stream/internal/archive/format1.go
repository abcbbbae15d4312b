package archive

import (
	"cmp"
	"context"

	"github.com/segmentio/kafka-go"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

// AddOfFormat1 is Add for a window of which only its record is known. A group of format 1 has no lineage.
func AddOfFormat1(ctx context.Context, t *task.Task, record []byte, revision int64) (Change, error) {
	summary := trend.Summary{Stories: []story.Story{}}
	if err := state.Decode(record, &summary); err != nil {
		return Change{}, err
	}
	for i := range summary.Top {
		r := &summary.Top[i]
		r.ID = cmp.Or(r.ID, "key:"+r.Key)
	}
	return Add(ctx, t, "", trend.Report{Summary: summary, Records: summary.Top}, revision)
}

// Migrate moves the window records that format 1 kept to the timeline.
func Migrate(ctx context.Context, t *task.Task, v *state.View) error {
	summaries, err := t.Store.SummariesOfFormat1(ctx)
	if err != nil || len(summaries) == 0 {
		return err
	}
	var windows []store.Window
	var records []kafka.Message
	for _, summary := range summaries {
		change, err := AddOfFormat1(ctx, t, []byte(summary), 0)
		if err != nil {
			return err
		}
		windows, records = append(windows, change.Add), append(records, change.Records...)
	}
	if err := t.Send(ctx, records); err != nil {
		return err
	}
	return t.Store.ReplaceSummaries(ctx, v.Snapshot, windows)
}
