package store

import (
	"context"
	"slices"
)

const (
	timelineKey      = "timeline"
	format1RecentKey = "recent"
)

// A Window is one entry of the group's timeline. It never changes, so it may be cached by its name.
type Window struct {
	Name string `json:"Name"`
	Data []byte `json:"Data"`
}

// A TimelineChange is what a publication does to the timeline.
type TimelineChange struct {
	Add  Window   `json:"Add"`  // unless it has no name
	Drop []string `json:"Drop"` // by name
}

// Timeline returns the names of the timeline's windows, in any order.
func (s *Store) Timeline(ctx context.Context) ([]string, error) {
	lists, err := s.server.fields(ctx, s.keys(timelineKey))
	if err != nil {
		return nil, err
	}
	return lists[0], nil
}

// LoadWindows calls use with each of some windows, in turn. It fails with [ErrStale] if one has gone.
func (s *Store) LoadWindows(ctx context.Context, names []string, use func(Window) error) error {
	for some := range slices.Chunk(names, chunksPerRequest) {
		values, err := s.server.values(ctx, s.key(timelineKey), some...)
		for i := 0; i < len(values) && err == nil; i++ {
			err = use(Window{some[i], []byte(values[i])})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RestoreTimeline sets the timeline of a state that is about to be created. It fails with [ErrStale]
// if there is a state already.
func (s *Store) RestoreTimeline(ctx context.Context, windows []Window) error {
	return s.putWindows(ctx, "", windows)
}

// SummariesOfFormat1 returns the window records that format 1 kept in place of a timeline.
func (s *Store) SummariesOfFormat1(ctx context.Context) ([]string, error) {
	return s.server.members(ctx, s.key(format1RecentKey))
}

// ReplaceSummaries deletes those, and adds some windows. It fails with [ErrStale] if there has been
// a publication since the snapshot.
func (s *Store) ReplaceSummaries(ctx context.Context, seen *Snapshot, windows []Window) error {
	return s.putWindows(ctx, seen.Step, windows)
}

func (s *Store) putWindows(ctx context.Context, step string, windows []Window) error {
	args := []any{step}
	for _, w := range windows {
		args = append(args, w.Name, w.Data)
	}
	_, err := s.run(ctx, "timeline_put", s.keys(timelineKey, format1RecentKey), args...)
	return err
}
