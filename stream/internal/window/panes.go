package window

import (
	"cmp"
	"context"
	"hash/maphash"
	"iter"
	"maps"
	"slices"
	"sync"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A paneCache keeps the chunks of the last window that was computed, most of which the next one needs too.
type paneCache map[store.ChunkID]chunk

// A chunk holds posts or retractions.
type chunk struct {
	posts       []state.Entry
	retractions []state.Retraction
}

func (cache paneCache) dropBefore(floor int64) {
	maps.DeleteFunc(cache, func(id store.ChunkID, _ chunk) bool { return id.Pane < floor })
}

// load makes the cache hold exactly the chunks that a window needs.
func (cache *paneCache) load(ctx context.Context, t *task.Task, v *state.View, window int64) error {
	withPosts, withRetractions := v.PanesOf(window)
	ids, err := t.Store.Chunks(ctx, v.Epoch, slices.Compact(slices.Sorted(slices.Values(slices.Concat(withPosts, withRetractions)))))
	if err != nil {
		return err
	}
	kept := make(paneCache, len(ids))
	var missing []store.ChunkID
	for _, id := range ids {
		if known, ok := (*cache)[id]; ok {
			kept[id] = known
		} else if state.HoldsRetractions(id) || slices.Contains(withPosts, id.Pane) {
			missing = append(missing, id)
		}
	}
	*cache = kept

	var mutex sync.Mutex
	return t.Store.Load(ctx, v.Epoch, missing, func(stored store.Chunk) (err error) {
		var read chunk
		if state.HoldsRetractions(stored.ChunkID) {
			err = state.Decode(stored.Data, &read.retractions)
		} else {
			read.posts, err = state.ReadPosts(stored, t.Engine, t.Version)
		}
		if err == nil {
			mutex.Lock()
			defer mutex.Unlock()
			kept[stored.ChunkID] = read
		}
		return err
	})
}

func compareChunks(a, b store.ChunkID) int {
	return cmp.Or(cmp.Compare(a.Pane, b.Pane), cmp.Compare(a.Name, b.Name))
}

var idSeed = maphash.MakeSeed()

// members returns the posts that joined a window, copies included, and divides those for which it
// is the first. Only here do copies meet, since they may have come on different partitions.
func (cache paneCache) members(window int64) (posts []*trend.Post, first state.Outcome) {
	size := 0
	for _, c := range cache {
		size += len(c.posts)
	}
	posts = make([]*trend.Post, 0, size)
	newIDs, arrivals := map[uint64]struct{}{}, 0                            // by hash, which is exact enough for a counter
	for _, id := range slices.SortedFunc(maps.Keys(cache), compareChunks) { // the counter knows a pane by its order too
		entries := cache[id].posts
		for i := range entries {
			e := &entries[i]
			if e.From <= window {
				posts = append(posts, &e.Post)
			}
			if e.From != window {
				continue
			}
			if arrivals++; e.ID == "" {
				first.Counted++
			} else {
				newIDs[maphash.String(idSeed, e.ID)] = struct{}{}
			}
		}
	}
	for _, c := range cache {
		for i := range c.posts {
			if e := &c.posts[i]; e.From < window {
				delete(newIDs, maphash.String(idSeed, e.ID))
			}
		}
	}
	first.Counted += len(newIDs)
	first.Duplicate = arrivals - first.Counted
	return posts, first
}

// retractions returns those that came before a passing.
func (cache paneCache) retractions(passing watermark.Passing) *post.Retractions {
	var gone post.Retractions
	for _, c := range cache {
		for _, r := range c.retractions {
			if !passing.By(r.At) {
				r.AddTo(&gone)
			}
		}
	}
	return &gone
}

func (cache paneCache) withoutRetracted(posts []*trend.Post, passing watermark.Passing) []*trend.Post {
	gone := cache.retractions(passing)
	return slices.DeleteFunc(posts, func(p *trend.Post) bool { return gone.Covers(p.ID, p.LocalID, p.Author, p.Time) })
}

// unretracted leaves out a post's text once its delete has been read, even from a window that the
// stream had passed before the delete.
func (cache paneCache) unretracted(records iter.Seq[trend.PostRecord]) iter.Seq[trend.PostRecord] {
	gone := cache.retractions(nil)
	return func(yield func(trend.PostRecord) bool) {
		for r := range records {
			if !gone.Covers(r.ID, r.LocalID, r.AuthorID, r.CreatedAt) && !yield(r) {
				return
			}
		}
	}
}
