package resume

import (
	"context"
	"encoding/json"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/history"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/internal/watermark"
)

// A Builder makes the states of one consumer's group.
type Builder struct {
	Settings state.Settings // the consumer's own
	Grace    time.Duration
	// Begin returns the offsets at which a new group begins.
	Begin func(context.Context) ([]int64, error)

	saved  []string // the keys of histories that it has written for takeovers, which may have failed
	served bool     // the group has had these settings while this consumer ran
}

// create fills an empty Redis from what the group has left in Kafka.
func (b *Builder) create(ctx context.Context, t *task.Task) error {
	points, err := committed(ctx, t.Env)
	if err != nil {
		return err
	}
	isNew := len(points) == 0
	if isNew {
		offsets, err := b.Begin(ctx)
		if err != nil {
			return err
		}
		for id, offset := range offsets {
			points[id] = checkpoint{offset: offset}
		}
	}
	past, ours := newest(points)
	progress := state.Progress{Lineage: past.Lineage}
	if ours {
		var saved *history.History
		if saved, progress.Saved, err = history.Load(ctx, t.Env, past.Lineage); err != nil {
			return err
		}
		past = laterOf(past, saved)
	} else {
		progress.Lineage = store.NewID()
	}
	start, err := b.start(ctx, t, points, past, progress)
	if err != nil {
		return err
	}
	tombstones, err := archive.Restore(ctx, t, progress.Lineage)
	if err != nil {
		return err
	}
	if err := t.Store.Create(ctx, start); err != nil {
		return err
	}
	if !isNew {
		t.Metrics.Rebuilds.Inc()
		t.Log.Warn("Redis has no state for this group: reading open windows again from Kafka", "baselines_restored", start.Baseline != nil)
	}
	return t.Send(ctx, tombstones)
}

// newest returns as much of a history as the newest checkpoint holds, if there is any.
func newest(points map[int]checkpoint) (past *history.History, found bool) {
	past = &history.History{}
	for _, point := range points {
		h := &history.History{Lineage: point.Lineage, Floor: point.Floor, Trailing: point.Trailing, Revision: point.Revision}
		if point.Format == checkpointFormat && (!found || h.Compare(past) > 0) {
			past, found = h, true
		}
	}
	return past, found
}

// laterOf returns the saved history, which is written before the commits that follow from it. Only if
// the state topic has lost records can it be missing or behind them.
func laterOf(committed, saved *history.History) *history.History {
	switch {
	case saved == nil:
		return committed
	case saved.Floor.Before(committed.Floor):
		committed.Baseline = saved.Baseline
		return committed
	}
	saved.Revision = max(saved.Revision, committed.Revision)
	return saved
}

// start returns a state that goes on from a history, with each partition at its checkpoint.
func (b *Builder) start(ctx context.Context, t *task.Task, points map[int]checkpoint, past *history.History, progress state.Progress) (start store.Start, err error) {
	now := time.Now().UTC()
	if watermark.Ahead(past.Floor, now) { // format 1 could be led there by wrongly dated posts
		*past = history.History{Lineage: past.Lineage, Floor: now, Revision: past.Revision, Read: past.Read}
	}
	start = store.Start{Floor: store.NoWindow, Baseline: past.Baseline, Partitions: map[int]store.Partition{}}
	if !past.Floor.IsZero() {
		start.Floor = t.Engine.Windows.Last(past.Floor.Add(-time.Millisecond)) + 1 // rounded up to this slide
	}
	oldest, err := broker.Offsets(ctx, t.Kafka, t.Topics.Input, broker.Start)
	if err != nil {
		return start, err
	}
	for id, offset := range oldest {
		point, known := points[id]
		if !known {
			point.offset = offset
		}
		if point.Langs != "" && point.Langs != b.Settings.Langs {
			if point, err = withSkippedPosts(ctx, t, id, point, past.Floor); err != nil {
				return start, err
			}
		}
		p := state.Partition{Log: point.Log, Replay: max(point.Read, past.Read[id]), Disorder: watermark.Disorder{Needed: point.Wait}}
		if p.Tracker.StampLag = point.StampLag; !watermark.Ahead(point.Credible, now) {
			p.Tracker.Credible = point.Credible
		}
		p.RaiseWatermark(b.Grace)
		document, err := json.Marshal(p)
		if err != nil {
			return start, err
		}
		start.Partitions[id] = store.Partition{Next: point.offset, State: document}
	}
	progress.Trailing, progress.Revision = past.Trailing, past.Revision
	if start.Progress, err = json.Marshal(progress); err != nil {
		return start, err
	}
	start.Settings, err = json.Marshal(b.Settings)
	return start, err
}

// withSkippedPosts moves a checkpoint back to before any post of an open window, including those that
// another --lang passed over. None of them arrived long before the floor.
func withSkippedPosts(ctx context.Context, t *task.Task, partition int, point checkpoint, floor time.Time) (checkpoint, error) {
	offsets, err := broker.OffsetsIn(ctx, t.Kafka, t.Topics.Input, broker.Since(floor.Add(-watermark.ClockSlack)), partition)
	if err == nil && offsets[0] >= 0 && offsets[0] < point.offset {
		point.offset, point.Log, point.Credible = offsets[0], "", time.Time{}
	}
	return point, err
}
