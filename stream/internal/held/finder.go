package held

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// A Finder finds posts by their ids. It reads each chunk once, to index it in four bytes a post, and
// again for the posts that are asked for. It keeps no text. The zero value is ready.
type Finder struct {
	mutex   sync.Mutex
	view    *state.View // that of the listing
	listing *listing
	indexes map[store.ChunkID][]uint32 // the hashes of each chunk's ids, in order
}

var seed = maphash.MakeSeed()

func hashOf(id string) uint32 { return uint32(maphash.String(seed, id)) }

// Find returns those of some posts that are still held. One that has been taken back is returned as
// a retraction, and one that is not fit for a screen is Sensitive and has no text.
func (f *Finder) Find(ctx context.Context, env *task.Env, v *state.View, ids []string) (map[string]post.Post, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if err := f.refresh(ctx, env, v); err != nil {
		return nil, err
	}
	found := map[string]post.Post{}
	err := loadInTurn(ctx, env, v, f.candidates(ids), func(chunk store.Chunk) error {
		index := []uint32{}
		err := state.EachPost(chunk, env.Engine.Windows, func(p trend.Post, text, _ []byte) {
			index = append(index, hashOf(p.ID))
			if earlier, edited := found[p.ID]; slices.Contains(ids, p.ID) && (!edited || p.Time.After(earlier.Time)) {
				found[p.ID] = post.Post{
					ID: p.ID, LocalID: p.LocalID, Time: p.Time.UTC(), Author: p.Author, Text: string(text), Lang: p.Lang, Repost: p.Repost,
					Sensitive: p.Sensitive && !env.Engine.Unfiltered,
				}
			}
		})
		slices.Sort(index)
		f.indexes[chunk.ChunkID] = slices.Clone(index)
		return err
	})
	for _, id := range ids {
		switch p, isHeld := found[id]; {
		case f.listing.gone.Covers(id, p.LocalID, p.Author, p.Time):
			found[id] = post.Post{ID: id, Retracts: post.OnePost}
		case isHeld && (p.Sensitive || env.Engine.Mute.Current().Author(p.Author)):
			found[id] = post.Post{ID: id, Time: p.Time, Sensitive: true}
		}
	}
	return found, err
}

func (f *Finder) refresh(ctx context.Context, env *task.Env, v *state.View) error {
	if f.view == v {
		return nil
	}
	l, err := list(ctx, env, v, f.listing)
	if err != nil {
		return err
	}
	indexes := make(map[store.ChunkID][]uint32, len(l.posts))
	for _, id := range l.posts {
		if index, known := f.indexes[id]; known {
			indexes[id] = index
		}
	}
	f.view, f.listing, f.indexes = v, l, indexes
	return nil
}

// candidates returns the chunks that may hold any of some posts.
func (f *Finder) candidates(ids []string) []store.ChunkID {
	var slots []int
	var hashes []uint32
	for _, id := range ids {
		if id != "" {
			slots, hashes = append(slots, (&trend.Post{ID: id}).Slot()), append(hashes, hashOf(id))
		}
	}
	return slices.DeleteFunc(slices.Clone(f.listing.posts), func(chunk store.ChunkID) bool {
		if index, known := f.indexes[chunk]; known {
			return !slices.ContainsFunc(hashes, func(hash uint32) bool {
				_, has := slices.BinarySearch(index, hash)
				return has
			})
		}
		label, labelled := state.LabelOf(chunk)
		return labelled && label.Slot != state.AnySlot && !slices.Contains(slots, label.Slot)
	})
}
