package window

import (
	"context"

	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/publish"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

// putOnTimeline makes a publication replace its window on the timeline. A provisional one whose only
// posts have proved to be strays takes it off.
func (c *Closer) putOnTimeline(ctx context.Context, t *task.Task, v *state.View, p *publish.Publication, window int64, report trend.Report) (err error) {
	var change archive.Change
	if p.Final || v.PostsIn(window) > 0 {
		if change, err = archive.Add(ctx, t, v.Progress.Lineage, report, p.Revision); err != nil {
			return err
		}
	}
	err = change.Sweep(ctx, t, v.Progress.Lineage, archive.Sweep{
		End: v.Windows.End(window), Final: p.Final, Few: c.History, Horizon: v.Windows.End(window + 1 + v.Windows.Panes()),
	})
	p.ChangeTimeline(change)
	return err
}
