package window

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"

	"hybridseg/store"
	"hybridseg/stream/internal/history"
	"hybridseg/stream/internal/publish"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

// compute counts and ranks a window, under a lease that was taken at a step of the group.
func (c *Closer) compute(ctx context.Context, t *task.Task, step string, window int64, final bool) (*publish.Publication, error) {
	// The view that led to the lease may lack a delete, which the eraser takes this publication to know.
	v, err := t.Watcher.Fresh(ctx)
	if err != nil {
		return nil, err
	}
	if v.Step != step {
		return nil, store.ErrStale
	}
	in, err := list(ctx, t, v.View, window, &c.retractions)
	if err != nil {
		return nil, err
	}
	if err := c.recall(ctx, t.Store); err != nil {
		return nil, err
	}
	c.BeforeEach()
	cohorts, err := c.judgeAll(ctx, in)
	if err != nil {
		return nil, err
	}
	count := t.Engine.Count(window, cohorts, in.gone(v.Passing(window)), c.memory)
	report, settled := count.Report(final), state.Outcome(count.Outcome)

	last := v.Progress.Provisional[window]
	p := &publish.Publication{
		Final: final, Revision: max(v.Now.UnixMicro(), v.Progress.Revision+1), Posts: count.Posts, Rounds: count.Rounds,
		Outcome:      state.Outcome{Counted: max(0, settled.Counted-last.Outcome.Counted), Duplicate: max(0, settled.Duplicate-last.Outcome.Duplicate)},
		Confirmation: store.Confirmation{Floor: v.Floor},
	}
	if err := p.AddEntities(ctx, t, report.Records); err != nil {
		return nil, err
	}
	if final && t.Topics.Mentions != "" {
		records, err := in.postRecords(ctx, count)
		if err != nil {
			return nil, err
		}
		if err := p.AddMentions(ctx, t, records); err != nil {
			return nil, err
		}
	}
	if err := p.AddSummary(ctx, t, report.Summary); err != nil {
		return nil, err
	}
	if err := c.putOnTimeline(ctx, t, v.View, p, window, report); err != nil {
		return nil, err
	}

	after := v.Progress
	after.Revision, after.Published, after.Provisional = p.Revision, v.Now, map[int64]state.Provisional{}
	maps.Copy(after.Provisional, v.Progress.Provisional)
	delete(after.Provisional, window)
	switch {
	case final:
		after.Trailing = v.PostsIn(window) > 0
		c.memory.Advance(count)
		learned, err := c.memory.MarshalBinary()
		if err != nil {
			return nil, err
		}
		c.stored = store.Pack(learned)
		if err := moveOn(ctx, t, v.View, p, window, c.stored, &after); err != nil {
			return nil, err
		}
	case v.PostsIn(window) > 0:
		digest := p.Digest()
		if after.Provisional[window] = (state.Provisional{Stored: v.Stored(window), Digest: digest, Outcome: settled}); digest == last.Digest {
			p.LeaveUnchanged()
		}
	}
	p.Confirmation.Progress, err = json.Marshal(after)
	return p, err
}

// recall makes the closer's memory the group's.
func (c *Closer) recall(ctx context.Context, s *store.Store) error {
	data, err := s.Baseline(ctx)
	if err != nil || c.memory != nil && bytes.Equal(data, c.stored) {
		return err
	}
	var memory trend.Memory
	if err := data.Unpack(&memory); err != nil {
		return err
	}
	c.memory, c.stored = &memory, data
	return nil
}

// moveOn makes a final publication move the floor, and keep what the group has learned in Redis and in Kafka.
func moveOn(ctx context.Context, t *task.Task, v *state.View, p *publish.Publication, window int64, memory store.Packed, after *state.Progress) (err error) {
	c := &p.Confirmation
	c.Floor, c.Baseline = window+1, memory
	c.Retire = v.PanesBefore(c.Floor)
	after.Saved, err = p.AddHistory(ctx, t, &history.History{
		Lineage: after.Lineage, Floor: v.Windows.Start(c.Floor), Trailing: after.Trailing, Revision: after.Revision,
		Read: v.Read(), Baseline: c.Baseline,
	}, after.Saved)
	return err
}
