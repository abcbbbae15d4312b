package held

import (
	"context"
	"slices"
	"sync"
	"time"

	"hybridseg/ner"
	"hybridseg/store"
	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/task"
	"hybridseg/stream/trend"
)

const (
	mostPosts = 5000 // take about a tenth of a second to learn from
	// A context is kept for so many times as long as it took to learn, which bounds its share of a core.
	keptPerLearning, keptAtLeast = 30, 2 * time.Second
)

// A Learner learns the context of the newest posts. Any consumer can, while only the one that closed
// the last window has that window's own. The zero value is ready.
type Learner struct {
	mutex   sync.Mutex
	expires time.Time
	context *ner.Context
	posts   int
}

// Context returns the context, and how many posts it was learned from.
func (l *Learner) Context(ctx context.Context, env *task.Env, v *state.View) (*ner.Context, int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	began := time.Now()
	if began.Before(l.expires) {
		return l.context, l.posts, nil
	}
	posts, err := newestPosts(ctx, env, v)
	if err != nil {
		return nil, 0, err
	}
	var memory trend.Memory
	stored, err := env.Store.Baseline(ctx)
	if err == nil {
		err = stored.Unpack(&memory)
	}
	if err != nil {
		return nil, 0, err
	}
	l.context, l.posts = memory.ContextWith(env.Engine.Pipeline, posts), len(posts)
	l.expires = time.Now().Add(max(keptAtLeast, keptPerLearning*time.Since(began)))
	return l.context, l.posts, nil
}

func newestPosts(ctx context.Context, env *task.Env, v *state.View) (analyses []*ner.Analysis, err error) {
	const chunksAtOnce = 32
	l, err := list(ctx, env, v, nil)
	if err != nil {
		return nil, err
	}
	muted := env.Engine.Mute.Current()
	for some := range slices.Chunk(l.posts, chunksAtOnce) {
		err = loadInTurn(ctx, env, v, some, func(chunk store.Chunk) error {
			if len(analyses) == mostPosts {
				return nil
			}
			posts, err := state.ReadPosts(chunk, env.Engine, env.Version)
			for _, p := range posts {
				if len(analyses) < mostPosts && !muted.Author(p.Author) && !l.gone.Covers(p.ID, p.LocalID, p.Author, p.Time) {
					analyses = append(analyses, p.Analysis)
				}
			}
			return err
		})
		if err != nil || len(analyses) == mostPosts {
			break
		}
	}
	return analyses, err
}
