package window

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"slices"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

// judgeAll returns a window's cohorts, judged. Each comes from this consumer's last window, or from
// the parts that another has left in Redis, or is judged now.
func (c *Closer) judgeAll(ctx context.Context, in *contents) ([]*trend.Judged, error) {
	var all []*trend.Judged
	kept, muted := map[string]*trend.Judged{}, in.Engine.Mute.Current()
	for _, cohort := range in.cohorts() {
		j := &job{Key: in.keyOf(cohort, muted), Cohort: cohort, Window: in.window, Muted: muted.AuthorsDigest()}
		sealed := cohort.From < in.view.Open // otherwise a delete or an earlier cohort may yet change it
		judged := c.judged[j.Key]
		if judged == nil {
			c.context.MoveTo(in.Engine, cohort.From, all, c.memory)
			w := &worker{contents: in, job: j, context: &c.context, muted: muted, shared: sealed && len(owners(in.view)) > 1}
			if err := w.lead(ctx); err != nil {
				return nil, err
			}
			judged = in.Engine.Join(cohort, w.done)
			in.release(cohort)
		}
		if all = append(all, judged); sealed {
			kept[j.Key] = judged
		}
	}
	c.judged = kept
	return all, nil
}

// keyOf stands for all that a cohort's parts depend on and that can change: a partition that was
// passed over may add posts to it.
func (c *contents) keyOf(cohort trend.Cohort, muted *lists.Mute) string {
	var chunks uint64
	for _, chunk := range c.chunks[cohort] {
		name := fnv.New64a()
		_, _ = name.Write([]byte(chunk.Name)) // it cannot fail
		chunks += name.Sum64()
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendln(nil, c.Version, muted.AuthorsDigest(), cohort, chunks)))
}

// restore loads those of the worker's parts that it lacks and Redis has.
func (w *worker) restore(ctx context.Context, stored storedParts) error {
	var ids []store.ChunkID
	for share, part := range w.done {
		if part == nil && share < len(stored) && stored[share] {
			ids = append(ids, w.partID(share))
		}
	}
	return w.Store.Load(ctx, w.view.Epoch, ids, func(chunk store.Chunk) (err error) {
		_, share, _, _ := state.ParsePartID(chunk.ChunkID)
		if w.done[share], err = w.Engine.RestorePart(chunk.Data); err != nil {
			return fmt.Errorf("%w: %w", store.ErrUnreadable, err)
		}
		return nil
	})
}

func (w *worker) partID(share int) store.ChunkID {
	return state.PartID(w.Cohort.Pane, w.Key, share, w.Shares)
}

func (w *worker) isDone() bool { return !slices.Contains(w.done, nil) }
