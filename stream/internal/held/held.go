// Package held reads, for the page, the posts that open windows still hold in Redis: the texts of a
// few (finder.go), and what the newest say of phrases and names (learner.go). It works only when asked.
package held

import (
	"cmp"
	"context"
	"slices"

	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/post"
)

// A listing is what the panes held at some time.
type listing struct {
	posts       []store.ChunkID // the newest pane's first
	retractions map[store.ChunkID][]state.Retraction
	gone        post.Retractions
}

// list loads only the retractions that the last listing lacks.
func list(ctx context.Context, env *task.Env, v *state.View, last *listing) (*listing, error) {
	ids, err := env.Store.Chunks(ctx, v.Epoch, v.PanesBefore(state.Never))
	if err != nil {
		return nil, err
	}
	l := &listing{retractions: map[store.ChunkID][]state.Retraction{}}
	var unread []store.ChunkID
	for _, id := range ids {
		switch _, _, _, isPart := state.ParsePartID(id); {
		case isPart:
		case !state.HoldsRetractions(id):
			l.posts = append(l.posts, id)
		case last != nil && last.retractions[id] != nil:
			l.retractions[id] = last.retractions[id]
		default:
			unread = append(unread, id)
		}
	}
	slices.SortStableFunc(l.posts, func(a, b store.ChunkID) int { return cmp.Compare(b.Pane, a.Pane) })
	err = loadInTurn(ctx, env, v, unread, func(chunk store.Chunk) error {
		var read []state.Retraction
		err := state.Decode(chunk.Data, &read)
		l.retractions[chunk.ChunkID] = read
		return err
	})
	for _, chunk := range l.retractions {
		for _, r := range chunk {
			r.AddTo(&l.gone)
		}
	}
	return l, err
}

func loadInTurn(ctx context.Context, env *task.Env, v *state.View, ids []store.ChunkID, use func(store.Chunk) error) error {
	turn := make(chan struct{}, 1)
	return env.Store.Load(ctx, v.Epoch, ids, func(chunk store.Chunk) error {
		turn <- struct{}{}
		defer func() { <-turn }()
		return use(chunk)
	})
}
