package stream

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"hybridseg/ner"
	"hybridseg/store"
	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/held"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/post"
	"hybridseg/stream/timeline"
)

// An Overview is what a group has published, whichever consumers did, and how it is doing.
type Overview struct {
	Timeline  timeline.Timeline
	Step      string    // differs whenever the timeline may
	Now       time.Time // by Redis's clock, as is Published
	Published time.Time // zero before the first window
	Wait      time.Duration
	HasPosts  bool // some are waiting for their windows to close
	Stalled   bool // the consumer is failing, or a partition's reader is
}

// readers is what a consumer keeps for those who look at its group. None of it needs Run.
type readers struct {
	view    atomic.Pointer[recentView]
	mirror  archive.Mirror
	finder  held.Finder
	learner held.Learner
}

type recentView struct {
	*state.View
	expires time.Time
}

// look reads the group's state. Before there is one, it fails with [store.ErrEmpty].
func (c *Consumer) look(ctx context.Context) (*state.View, error) {
	const life = 500 * time.Millisecond
	snapshot, err := c.env.Store.Read(ctx)
	if err != nil {
		return nil, err
	}
	v, err := state.NewView(snapshot)
	if err == nil {
		c.readers.view.Store(&recentView{v, time.Now().Add(life)})
	}
	return v, err
}

// glance calls use with a recent state, if there is any, and again if that proves to be out of date.
func (c *Consumer) glance(ctx context.Context, use func(*state.View) error) error {
	err := store.ErrStale
	if recent := c.readers.view.Load(); recent != nil && time.Now().Before(recent.expires) {
		err = use(recent.View)
	}
	for errors.Is(err, store.ErrStale) {
		var v *state.View
		if v, err = c.look(ctx); err == nil {
			err = use(v)
		}
	}
	if errors.Is(err, store.ErrEmpty) {
		return nil
	}
	return err
}

// Overview reads Redis, and loads only the windows that are new since the last call.
func (c *Consumer) Overview(ctx context.Context) (Overview, error) {
	o := Overview{Now: time.Now(), Wait: c.Grace, Stalled: c.env.Troubles.Current() != nil}
	v, err := c.look(ctx)
	if errors.Is(err, store.ErrEmpty) {
		return o, nil
	}
	if err != nil {
		return o, err
	}
	o.Step, o.Now, o.Published, o.Wait, o.HasPosts = v.Step, v.Now, v.Progress.Published, max(c.Grace, v.LongestWait()), v.Next != state.Never
	o.Stalled = o.Stalled || slices.ContainsFunc(v.Partitions, func(p state.PartitionView) bool { return !p.Owned && p.Owner+p.Trouble != "" })
	o.Timeline, err = c.readers.mirror.At(ctx, c.env.Store, v.Step)
	if latest := o.Timeline.Latest(); latest != nil && o.Published.IsZero() { // after a rebuild
		o.Published = time.UnixMicro(latest.Revision)
	}
	return o, err
}

// Recent returns the summaries of the group's latest windows, oldest first.
func (c *Consumer) Recent(ctx context.Context) (summaries []json.RawMessage, err error) {
	o, err := c.Overview(ctx)
	for _, w := range o.Timeline.Last(c.History) {
		record, err := w.Record()
		if err != nil {
			return nil, err
		}
		summaries = append(summaries, record)
	}
	return summaries, err
}

// Posts returns, by id, those of a few posts that an open window still holds. One that has been
// taken back is returned as a retraction. One that is not fit for a screen is Sensitive, and has no text.
func (c *Consumer) Posts(ctx context.Context, ids []string) (found map[string]post.Post, err error) {
	err = c.glance(ctx, func(v *state.View) error {
		found, err = c.readers.finder.Find(ctx, c.env, v, ids)
		return err
	})
	return found, err
}

// Learned returns what the stream and the newest posts of its open windows say of phrases and names,
// and how many posts those are. It is nil for a group with no state.
func (c *Consumer) Learned(ctx context.Context) (learned *ner.Context, posts int, err error) {
	err = c.glance(ctx, func(v *state.View) error {
		learned, posts, err = c.readers.learner.Context(ctx, c.env, v)
		return err
	})
	return learned, posts, err
}
