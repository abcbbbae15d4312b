package archive

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"hybridseg/store"
	"hybridseg/stream/timeline"
)

// A Mirror is a consumer's copy of the timeline. It is empty until someone asks, and then loads
// each window once. The zero value is ready.
type Mirror struct {
	mutex    sync.Mutex
	step     string
	windows  map[string]*timeline.Window // by name; nil for one that cannot be read
	timeline timeline.Timeline
}

// At returns the timeline as of a step of the group, or a later one.
func (m *Mirror) At(ctx context.Context, s *store.Store, step string) (timeline.Timeline, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for m.step != step {
		if err := m.load(ctx, s); err == nil {
			m.step = step
		} else if !errors.Is(err, store.ErrStale) {
			return nil, err
		}
	}
	return m.timeline, nil
}

func (m *Mirror) load(ctx context.Context, s *store.Store) error {
	names, err := s.Timeline(ctx)
	if err != nil {
		return err
	}
	slices.SortFunc(names, func(a, b string) int { return endOf(a).Compare(endOf(b)) })
	kept := make(map[string]*timeline.Window, len(names))
	var missing []string
	for _, name := range names {
		if w, known := m.windows[name]; known {
			kept[name] = w
		} else {
			missing = append(missing, name)
		}
	}
	m.windows = kept
	neighbour := m.timeline.Latest()
	err = s.LoadWindows(ctx, missing, func(stored store.Window) error {
		neighbour, _ = timeline.Unpack(stored.Data, neighbour) // one damaged window should not hide a day's
		kept[stored.Name] = neighbour
		return nil
	})
	if err == nil {
		m.timeline = timeline.Of(slices.DeleteFunc(slices.Collect(maps.Values(kept)), func(w *timeline.Window) bool { return w == nil }))
	}
	return err
}
