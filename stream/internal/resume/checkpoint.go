// Package resume makes a group's working state: for a new group, after Redis has lost it, and when a
// consumer with other settings takes over. Open windows are read again from the input.
package resume

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

const commitInterval = time.Second

// A checkpoint is the metadata of a committed offset. With the offset, which is the oldest that an
// open window needs, it is enough to rebuild the partition's state. It holds times and not window
// numbers, so that it stays true under another window, slide or model.
type checkpoint struct {
	Format   int       `json:"hybridseg"`
	Lineage  string    `json:"lineage,omitzero"`
	Langs    string    `json:"langs,omitzero"`
	Floor    time.Time `json:"floor,omitzero"` // windows that start before it have been published
	Trailing bool      `json:"trailing,omitzero"`
	Revision int64     `json:"revision,omitzero"` // a new Redis may have a slower clock

	Log      string        `json:"log,omitzero"`       // in which the offset is meant
	Credible time.Time     `json:"credible,omitzero"`  // at the offset
	Wait     time.Duration `json:"wait,omitzero"`      // for the partition's disorder
	StampLag time.Duration `json:"stamp_lag,omitzero"` // of its records' timestamps
	Read     int64         `json:"read"`               // records before this offset have been dealt with

	offset int64
}

const checkpointFormat = 1

// checkpoints returns one for every partition. They come from one snapshot, so any mixture of old and
// new ones is still a safe place to begin.
func checkpoints(v *state.View) map[int]checkpoint {
	points, read := map[int]checkpoint{}, v.Read()
	for _, p := range v.Partitions {
		if !p.Known {
			continue
		}
		oldest := v.OldestMark(&p)
		point := checkpoint{
			Format: checkpointFormat, Lineage: v.Progress.Lineage, Langs: v.Settings.Langs, Trailing: v.Progress.Trailing, Revision: v.Progress.Revision,
			Log: oldest.Log, Credible: oldest.Credible, Wait: p.Disorder.Needed, StampLag: p.Tracker.StampLag, Read: read[p.ID], offset: oldest.Offset,
		}
		if v.Floor != store.NoWindow {
			point.Floor = v.Windows.Start(v.Floor)
		}
		points[p.ID] = point
	}
	return points
}

// KeepCommitting commits for the whole group whenever there is something new, and once more as ctx ends.
func KeepCommitting(ctx context.Context, t *task.Task, generation *broker.Generation) error {
	var last []broker.Commit
	for {
		stopping := ctx.Err() != nil
		commits, err := encode(checkpoints(t.Watcher.Latest().View))
		if err == nil && !slices.Equal(commits, last) {
			err = generation.Commit(context.WithoutCancel(ctx), commits)
		}
		if err != nil || stopping {
			return err
		}
		last = commits
		t.Working()
		_ = task.Sleep(ctx, commitInterval)
	}
}

func encode(points map[int]checkpoint) (commits []broker.Commit, err error) {
	for id, point := range points {
		metadata, err := json.Marshal(point)
		if err != nil {
			return nil, err
		}
		commits = append(commits, broker.Commit{Partition: id, Offset: point.offset, Metadata: string(metadata)})
	}
	slices.SortFunc(commits, func(a, b broker.Commit) int { return a.Partition - b.Partition })
	return commits, nil
}

// committed returns the group's checkpoints in Kafka, by partition.
func committed(ctx context.Context, env *task.Env) (map[int]checkpoint, error) {
	commits, err := broker.Committed(ctx, env.Kafka, env.Group, env.Topics.Input)
	points := map[int]checkpoint{}
	for id, commit := range commits {
		var point checkpoint
		// Kafka's own tools commit no checkpoint. Their offsets are simply where to begin.
		if json.Unmarshal([]byte(commit.Metadata), &point) != nil || point.Format != checkpointFormat {
			point = checkpoint{}
		}
		point.offset = commit.Offset
		points[id] = point
	}
	return points, err
}
