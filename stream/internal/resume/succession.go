package resume

import (
	"context"
	"errors"
	"slices"
	"time"

	"hybridseg/store"
	"hybridseg/stream/broker"
	"hybridseg/stream/internal/archive"
	"hybridseg/stream/internal/history"
	"hybridseg/stream/internal/publish"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
)

const (
	standbyInterval = 100 * time.Millisecond
	keptVersions    = 16
)

// Read returns the group's state, and makes one if Redis has none. It fails with
// [task.ErrSuperseded] if the state has other settings.
func (b *Builder) Read(ctx context.Context, t *task.Task) (*state.View, error) {
	for {
		v, err := b.read(ctx, t)
		if errors.Is(err, store.ErrEmpty) {
			if err = b.create(ctx, t); err == nil || errors.Is(err, store.ErrStale) {
				continue
			}
		}
		if err == nil && !b.fits(v) {
			return nil, task.ErrSuperseded
		}
		return v, err
	}
}

func (b *Builder) read(ctx context.Context, t *task.Task) (*state.View, error) {
	snapshot, err := t.Store.Read(ctx)
	if errors.Is(err, store.ErrEmpty) {
		if err := t.Store.Check(ctx); err != nil { // eviction may be why
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	v, err := state.NewView(snapshot)
	if err != nil {
		return nil, err
	}
	if b.fits(v) { // so that they outlast a loss of Redis
		b.served, b.Settings.Superseded = true, v.Settings.Superseded
	}
	return v, b.Settings.CanFollow(v.Settings)
}

func (b *Builder) fits(v *state.View) bool {
	return v.Format == store.Format && v.Settings.Version() == b.Settings.Version()
}

// Await returns once the group has this consumer's settings, or no state that another consumer is
// about to make. Settings that are new to the group take it over at once. Those that it has had before
// do so only when nobody works with the present ones, or a rolling update would go back and forth.
func (b *Builder) Await(ctx context.Context, t *task.Task, standBy func()) error {
	patience := t.SessionTimeout + 2*task.LastBackoff
	beat, silence := "", time.Duration(0) // counted in readings, so that a pause of Redis is none
	for {
		v, err := b.read(ctx, t)
		empty := errors.Is(err, store.ErrEmpty)
		if err != nil && !empty {
			return err
		}
		if silence += standbyInterval; !empty && v.Epoch+v.Beat != beat {
			beat, silence = v.Epoch+v.Beat, 0
		}
		b.served = b.served || !empty && slices.Contains(v.Settings.Superseded, b.Settings.Version())
		switch mayLead := !b.served || silence > patience; {
		case empty && mayLead, !empty && b.fits(v):
			return nil
		case mayLead:
			if err := b.takeOver(ctx, t, v); err != nil && !errors.Is(err, store.ErrStale) {
				return err
			}
		default:
			standBy()
		}
		t.Working()
		if err := task.Sleep(ctx, standbyInterval); err != nil {
			return err
		}
	}
}

// takeOver replaces a state of other settings, and keeps all that its group has learned and published.
// If a publication is half done, it only finishes that.
func (b *Builder) takeOver(ctx context.Context, t *task.Task, v *state.View) error {
	if v.Outbox {
		return publish.Publish(ctx, t, v, store.Claim{Open: store.NoWindow}, nil)
	}
	if err := archive.Migrate(ctx, t, v); err != nil {
		return err
	}
	points := checkpoints(v)
	past, _ := newest(points)
	baseline, err := t.Store.Baseline(ctx)
	if err != nil {
		return err
	}
	past.Baseline, past.Read = baseline, v.Read()

	progress := v.Progress
	for window, provisional := range progress.Provisional {
		provisional.Stored = -1 // so that it is computed again
		progress.Provisional[window] = provisional
	}
	if len(progress.Saved) == 0 && baseline != nil { // format 1 kept it only in Redis
		if err := b.save(ctx, t, past); err != nil {
			return err
		}
		progress.Saved = b.saved
	}
	superseded := slices.Concat(v.Settings.Superseded, []string{v.Settings.Version()})
	b.Settings.Superseded = superseded[max(0, len(superseded)-keptVersions):]
	start, err := b.start(ctx, t, points, past, progress)
	if err != nil {
		return err
	}
	readable, err := stillInKafka(ctx, t, v, points)
	if err != nil {
		return err
	}
	openWindows := "read again from Kafka"
	if readable {
		err = t.Store.Replace(ctx, v.Snapshot, v.PanesBefore(state.Never), start)
	} else {
		openWindows, err = "analysed again from Redis", t.Store.Adopt(ctx, v.Snapshot, start.Settings, start.Progress)
	}
	if err == nil {
		t.Log.Info("took the group over from another release, model or --lang", "open_windows", openWindows)
	}
	return err
}

// stillInKafka reports whether the input has all the posts of the open windows. It is the better
// source, since other settings may read a record otherwise, or keep one that was passed over.
func stillInKafka(ctx context.Context, t *task.Task, v *state.View, points map[int]checkpoint) (bool, error) {
	for id, point := range points {
		if point.offset >= v.Partitions[id].Next {
			continue
		}
		fetched, err := broker.Fetch(ctx, t.Kafka, t.Topics.Input, id, broker.Place{Offset: point.offset, Log: point.Log})
		if err != nil || fetched.Gap != nil {
			return false, err
		}
	}
	return true, nil
}

func (b *Builder) save(ctx context.Context, t *task.Task, h *history.History) error {
	records, keys, err := h.Records(ctx, t)
	if err != nil {
		return err
	}
	b.saved = append(b.saved, keys...)
	return t.Send(ctx, records)
}

// KeepBeating shows the consumers that stand by that this one is working.
func KeepBeating(ctx context.Context, t *task.Task) error {
	for {
		v, err := t.Watcher.Fresh(ctx)
		if err == nil {
			err = t.Store.Beat(ctx, v.Epoch)
		}
		if err != nil {
			return err
		}
		t.Working()
		if err := task.Sleep(ctx, t.SessionTimeout/4); err != nil {
			return err
		}
	}
}
