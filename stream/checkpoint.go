package stream

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
)

const (
	commitInterval = time.Second
	commitTimeout  = 5 * time.Second
)

// A checkpoint is the metadata of a committed offset. With the offset, which is the oldest that an
// open window needs, it is enough to rebuild the partition's state. It holds times and not window
// numbers, so that it stays true under another window, slide or model.
type checkpoint struct {
	Format   int       `json:"hybridseg"`
	Floor    time.Time `json:"floor,omitzero"` // windows that start before it have been published
	Trailing bool      `json:"trailing,omitzero"`
	Revision int64     `json:"revision,omitzero"` // a new Redis may have a slower clock
	Credible time.Time `json:"credible,omitzero"` // at the offset
	Read     int64     `json:"read"`              // records before this offset have been dealt with
}

const checkpointFormat = 1

// commits returns an offset and a checkpoint for every partition. They come from one snapshot, so
// any mixture of old and new ones is still a safe place to begin.
func (v *view) commits() ([]broker.Commit, error) {
	var commits []broker.Commit
	for _, p := range v.partitions {
		if _, known := v.Partitions[p.id]; !known {
			continue
		}
		oldest := mark{p.next, p.Tracker.Credible}
		for _, share := range v.shares(&p) {
			if share.Mark.Offset < oldest.Offset {
				oldest = share.Mark
			}
		}
		point := checkpoint{
			Format: checkpointFormat, Trailing: v.progress.Trailing, Revision: v.progress.Revision,
			Credible: oldest.Credible, Read: max(p.next, p.Replay),
		}
		if v.Floor != store.NoWindow {
			point.Floor = v.windows.Start(v.Floor)
		}
		metadata, err := json.Marshal(point)
		if err != nil {
			return nil, err
		}
		commits = append(commits, broker.Commit{Partition: p.id, Offset: oldest.Offset, Metadata: string(metadata)})
	}
	return commits, nil
}

// keepCommitting commits for the whole group whenever there is something new, and once more as ctx ends.
func (c *Consumer) keepCommitting(ctx context.Context, generation *broker.Generation, working func()) error {
	var last []broker.Commit
	for {
		stopping := ctx.Err() != nil
		commits, err := c.watcher.latest().commits()
		if err == nil && !slices.Equal(commits, last) {
			err = generation.Commit(context.WithoutCancel(ctx), commits)
		}
		if err != nil || stopping {
			return err
		}
		last = commits
		working()
		_ = sleep(ctx, commitInterval)
	}
}

// createState fills an empty Redis from the group's commits or, for a new group, from Config.Start.
func (c *Consumer) createState(ctx context.Context) error {
	if err := c.Redis.Check(ctx); err != nil { // eviction may be why it is empty
		return err
	}
	offsets, err := broker.Offsets(ctx, c.Kafka, c.InputTopic, broker.Start)
	if err != nil {
		return err
	}
	commits, err := broker.Committed(ctx, c.Kafka, c.Group, c.InputTopic)
	if err == nil && len(commits) == 0 && c.Start.Latest {
		offsets, err = c.latestOffsets(ctx)
	}
	if err != nil {
		return err
	}

	start := store.Snapshot{Floor: store.NoWindow, Partitions: map[int]store.Partition{}}
	var newest checkpoint
	for id, offset := range offsets {
		var point checkpoint
		if commit, ok := commits[id]; ok {
			offset = commit.Offset
			// Kafka's own tools commit no checkpoint. Their offsets are simply where to begin.
			if json.Unmarshal([]byte(commit.Metadata), &point) != nil || point.Format != checkpointFormat {
				point = checkpoint{}
			}
		}
		if cmp.Or(point.Floor.Compare(newest.Floor), cmp.Compare(point.Revision, newest.Revision)) > 0 {
			newest = point
		}
		state := partitionState{Replay: point.Read}
		state.Tracker.Credible = point.Credible
		state.raiseWatermark(c.Grace)
		document, err := json.Marshal(state)
		if err != nil {
			return err
		}
		start.Partitions[id] = store.Partition{Next: offset, State: document}
	}
	if !newest.Floor.IsZero() {
		start.Floor = c.Engine.Windows.Last(newest.Floor.Add(-time.Millisecond)) + 1 // rounded up to this slide
	}
	if start.Settings, err = json.Marshal(c.settings); err != nil {
		return err
	}
	if start.Progress, err = json.Marshal(progress{Trailing: newest.Trailing, Revision: newest.Revision}); err != nil {
		return err
	}
	if err := c.store.Create(ctx, start); err != nil {
		return err
	}
	if len(commits) > 0 {
		c.metrics.rebuilds.Inc()
		c.Log.Warn("Redis has no state for this group: rebuilding open windows from Kafka; burst baselines start afresh")
	}
	return nil
}

func (c *Consumer) latestOffsets(ctx context.Context) ([]int64, error) {
	offsets, err := broker.Offsets(ctx, c.Kafka, c.InputTopic, broker.Stable)
	if err != nil || c.Start.Back == 0 {
		return offsets, err
	}
	since, err := broker.OffsetsIn(ctx, c.Kafka, c.InputTopic, broker.Since(time.Now().Add(-c.Start.Back)), numbers(len(offsets))...)
	for id, offset := range since {
		if offset >= 0 {
			offsets[id] = offset
		}
	}
	return offsets, err
}

// numbers returns 0 to count-1.
func numbers(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}
