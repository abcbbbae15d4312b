package stream

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"slices"
	"sync"

	"hybridseg/store"
	"hybridseg/stream/trend"
)

// A paneCache keeps the chunks of the last window that was computed, most of which the next one needs too.
type paneCache map[store.ChunkID][]entry

func (cache paneCache) dropBefore(floor int64) {
	maps.DeleteFunc(cache, func(id store.ChunkID, _ []entry) bool { return id.Pane < floor })
}

// load makes the closer's cache hold exactly the chunks of the given panes.
func (c *closer) load(ctx context.Context, epoch string, panes []int64) (paneCache, error) {
	ids, err := c.store.Chunks(ctx, epoch, panes)
	if err != nil {
		return nil, err
	}
	kept := make(paneCache, len(ids))
	var missing []store.ChunkID
	for _, id := range ids {
		if entries, ok := c.cache[id]; ok {
			kept[id] = entries
		} else {
			missing = append(missing, id)
		}
	}
	c.cache = kept

	var mutex sync.Mutex
	return kept, c.store.Load(ctx, epoch, missing, func(chunk store.Chunk) error {
		entries, err := readChunk(chunk, c.Engine.Windows, c.Engine.Pipeline)
		if err == nil {
			mutex.Lock()
			defer mutex.Unlock()
			kept[chunk.ChunkID] = entries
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
func members(chunks paneCache, window int64) (posts []*trend.Post, first outcome) {
	size := 0
	for _, entries := range chunks {
		size += len(entries)
	}
	posts = make([]*trend.Post, 0, size)
	newIDs, arrivals := map[uint64]struct{}{}, 0                             // by hash, which is exact enough for a counter
	for _, id := range slices.SortedFunc(maps.Keys(chunks), compareChunks) { // the counter knows a pane by its order too
		entries := chunks[id]
		for i := range entries {
			e := &entries[i]
			if e.from <= window {
				posts = append(posts, &e.Post)
			}
			if e.from != window {
				continue
			}
			if arrivals++; e.ID == "" {
				first.Counted++
			} else {
				newIDs[maphash.String(idSeed, e.ID)] = struct{}{}
			}
		}
	}
	for _, entries := range chunks {
		for i := range entries {
			if e := &entries[i]; e.from < window {
				delete(newIDs, maphash.String(idSeed, e.ID))
			}
		}
	}
	first.Counted += len(newIDs)
	first.Duplicate = arrivals - first.Counted
	return posts, first
}
