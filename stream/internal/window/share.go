package window

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

// A job is the judging of one cohort. The closer posts that of a busy one, and every consumer takes
// shares of it until none is left.
type job struct {
	Key    string       `json:"key"`
	Cohort trend.Cohort `json:"cohort"`
	Shares int          `json:"shares"`
	Window int64        `json:"window"` // that is being closed
	Muted  string       `json:"muted"`  // a consumer with another mute list cannot help
}

// A worker does shares of a job.
type worker struct {
	*contents
	*job
	context *trend.Context
	muted   *lists.Mute
	shared  bool // the parts go to Redis
	done    []*trend.Part
}

// lead gets all of the job's parts.
func (w *worker) lead(ctx context.Context) error {
	stored := w.parts[w.Key]
	if w.Shares = len(stored); stored == nil {
		sample, err := w.posts(ctx, w.Cohort, 0, trend.Slots)
		if err != nil {
			return err
		}
		w.Shares = trend.Shares(sample)
	}
	w.done = make([]*trend.Part, w.Shares)
	if err := w.restore(ctx, stored); err != nil {
		return err
	}
	if w.shared && w.Shares > 1 && stored == nil {
		if err := w.leadOthers(ctx); err != nil {
			return err
		}
	}
	var next atomic.Int32
	return w.work(ctx, func() (int, error) { return int(next.Add(1) - 1), nil })
}

// leadOthers posts the job, does its own shares, and waits a while for the rest. It leaves undone
// only those of a consumer that has died or is very slow.
func (w *worker) leadOthers(ctx context.Context) error {
	const leastPatience, interval = time.Second, 20 * time.Millisecond
	posted, err := json.Marshal(w.job)
	if err != nil {
		return err
	}
	context, err := w.context.AppendBinary(nil)
	if err != nil {
		return err
	}
	began := time.Now()
	if err := w.Store.PostJob(ctx, w.view.Snapshot, posted, context); err != nil {
		return err
	}
	if err := w.work(ctx, func() (int, error) { return w.Store.TakeShare(ctx, posted) }); err != nil {
		return err
	}
	for deadline := time.Now().Add(leastPatience + 2*time.Since(began)); !w.isDone() && time.Now().Before(deadline); {
		ids, err := w.Store.Chunks(ctx, w.view.Epoch, []int64{w.Cohort.Pane})
		for _, id := range ids {
			w.notePart(id)
		}
		if err := errors.Join(err, w.restore(ctx, w.parts[w.Key]), task.Sleep(ctx, interval)); err != nil {
			return err
		}
	}
	return w.Store.PostJob(ctx, w.view.Snapshot, nil, nil)
}

// work judges the shares that take gives it, on all cores, until that gives one past the last.
func (w *worker) work(ctx context.Context, take func() (int, error)) error {
	judge := sync.OnceValue(func() trend.Judge {
		return trend.Judge{Engine: w.Engine, Context: w.context, Gone: w.gone(w.view.Passing(w.Cohort.From)), Muted: w.muted}
	})
	var cores errgroup.Group
	for range min(w.Shares, trend.MostAtOnce()) {
		cores.Go(func() error {
			share, err := take()
			for ; err == nil && share < w.Shares; share, err = take() {
				if w.done[share] == nil {
					if err := w.do(ctx, judge(), share); err != nil {
						return err
					}
				}
			}
			return err
		})
	}
	return cores.Wait()
}

func (w *worker) do(ctx context.Context, judge trend.Judge, share int) error {
	posts, err := w.posts(ctx, w.Cohort, share, w.Shares)
	if err != nil {
		return err
	}
	w.done[share] = judge.Share(w.Cohort, posts)
	w.Metrics.Judged.Add(float64(len(posts)))
	if !w.shared {
		return nil
	}
	data, err := w.done[share].AppendBinary(nil)
	if err != nil {
		return err
	}
	return w.Store.Keep(ctx, w.view.Epoch, store.Chunk{ChunkID: w.partID(share), Data: data})
}

// help takes shares of the job that another consumer has posted.
func (c *Closer) help(ctx context.Context, t *task.Task, v *state.View) error {
	c.BeforeEach()
	w := &worker{job: &job{}, context: &c.context, muted: t.Engine.Mute.Current(), shared: true}
	if err := state.Decode(v.Job, w.job); err != nil || w.Muted != w.muted.AuthorsDigest() || v.Taken >= w.Shares {
		return err
	}
	// If this is a later job's context, no share of this one will be given.
	context, err := t.Store.JobContext(ctx)
	if err == nil {
		err = c.context.UnmarshalBinary(context)
	}
	if err == nil {
		w.contents, err = list(ctx, t, v, w.Window, &c.retractions)
	}
	if err != nil || w.keyOf(w.Cohort, w.muted) != w.Key {
		return err
	}
	w.done = make([]*trend.Part, w.Shares)
	return w.work(ctx, func() (int, error) { return t.Store.TakeShare(ctx, v.Job) })
}
