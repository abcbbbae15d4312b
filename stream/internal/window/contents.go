package window

import (
	"context"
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

// contents are what Redis holds for one window. Posts are loaded only when they are asked for.
type contents struct {
	*task.Task
	view   *state.View
	window int64

	chunks      map[trend.Cohort][]labelled
	parts       map[string]storedParts // by key
	retractions retractionCache

	mutex sync.Mutex
	mixed map[store.ChunkID][]trend.Post // the chunks of any slot that have been loaded, which every share needs
}

type labelled struct {
	store.ChunkID
	state.Label
}

// storedParts says which of a judged cohort's shares are in Redis.
type storedParts []bool

// A retractionCache keeps the chunks of one window, most of which the next needs too.
type retractionCache map[store.ChunkID][]state.Retraction

// list finds a window's chunks, and loads its retractions.
func list(ctx context.Context, t *task.Task, v *state.View, window int64, cache *retractionCache) (*contents, error) {
	c := &contents{
		Task: t, view: v, window: window, chunks: map[trend.Cohort][]labelled{}, parts: map[string]storedParts{},
		retractions: retractionCache{}, mixed: map[store.ChunkID][]trend.Post{},
	}
	withPosts, withRetractions := v.PanesOf(window)
	ids, err := t.Store.Chunks(ctx, v.Epoch, slices.Compact(slices.Sorted(slices.Values(slices.Concat(withPosts, withRetractions)))))
	if err != nil {
		return nil, err
	}
	var unread, unlabelled []store.ChunkID
	for _, id := range ids {
		label, hasLabel := state.LabelOf(id)
		switch known, cached := (*cache)[id]; {
		case cached:
			c.retractions[id] = known
		case state.HoldsRetractions(id):
			unread = append(unread, id)
		case hasLabel:
			c.note(id, label)
		case !c.notePart(id) && slices.Contains(withPosts, id.Pane):
			unlabelled = append(unlabelled, id)
		}
	}
	if err := c.label(ctx, unlabelled); err != nil {
		return nil, err
	}
	*cache = c.retractions
	return c, t.Store.Load(ctx, v.Epoch, unread, func(chunk store.Chunk) error {
		var read []state.Retraction
		if err := state.Decode(chunk.Data, &read); err != nil {
			return err
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.retractions[chunk.ChunkID] = read
		return nil
	})
}

func (c *contents) note(id store.ChunkID, label state.Label) {
	if label.Joins <= c.window {
		c.chunks[label.Cohort] = append(c.chunks[label.Cohort], labelled{id, label})
	}
}

func (c *contents) notePart(id store.ChunkID) (isPart bool) {
	key, share, shares, isPart := state.ParsePartID(id)
	if isPart && c.parts[key] == nil {
		c.parts[key] = make(storedParts, shares)
	}
	if isPart && share < len(c.parts[key]) {
		c.parts[key][share] = true
	}
	return isPart
}

// label reads chunks of format 1, whose posts may be of several cohorts.
func (c *contents) label(ctx context.Context, ids []store.ChunkID) error {
	return c.load(ctx, ids, func(id store.ChunkID, posts []trend.Post) {
		c.mixed[id] = posts
		labels := map[state.Label]bool{}
		for _, p := range posts {
			labels[c.labelOf(&p)] = true
		}
		for label := range labels {
			c.note(id, label)
		}
	})
}

func (c *contents) labelOf(p *trend.Post) state.Label {
	return state.Label{Cohort: c.Engine.Windows.CohortOf(p.Time, p.Joins), Joins: p.Joins, Slot: state.AnySlot}
}

// load calls use with each chunk's posts, one at a time.
func (c *contents) load(ctx context.Context, ids []store.ChunkID, use func(store.ChunkID, []trend.Post)) error {
	var turn sync.Mutex
	return c.Store.Load(ctx, c.view.Epoch, ids, func(chunk store.Chunk) error {
		posts, err := state.ReadPosts(chunk, c.Engine, c.Version)
		if err == nil {
			turn.Lock()
			defer turn.Unlock()
			use(chunk.ChunkID, posts)
		}
		return err
	})
}

// cohorts returns the window's, in the order in which they are judged.
func (c *contents) cohorts() []trend.Cohort {
	return slices.SortedFunc(maps.Keys(c.chunks), trend.Cohort.Compare)
}

// posts returns one of so many shares of a cohort. It is safe for concurrent use.
func (c *contents) posts(ctx context.Context, cohort trend.Cohort, share, shares int) (posts []*trend.Post, err error) {
	if posts, err = c.mixedPosts(ctx, cohort); err != nil {
		return nil, err
	}
	posts = slices.DeleteFunc(posts, func(p *trend.Post) bool { return shares > 1 && p.Slot()%shares != share })
	var own []store.ChunkID
	for _, chunk := range c.chunks[cohort] {
		if chunk.Slot != state.AnySlot && chunk.Slot%shares == share {
			own = append(own, chunk.ChunkID)
		}
	}
	err = c.load(ctx, own, func(_ store.ChunkID, loaded []trend.Post) {
		for i := range loaded {
			posts = append(posts, &loaded[i])
		}
	})
	return posts, err
}

func (c *contents) mixedPosts(ctx context.Context, cohort trend.Cohort) (posts []*trend.Post, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var missing []store.ChunkID
	for _, chunk := range c.chunks[cohort] {
		if chunk.Slot == state.AnySlot && c.mixed[chunk.ChunkID] == nil {
			missing = append(missing, chunk.ChunkID)
		}
	}
	err = c.load(ctx, missing, func(id store.ChunkID, loaded []trend.Post) { c.mixed[id] = loaded })
	for _, chunk := range c.chunks[cohort] {
		_, hasLabel := state.LabelOf(chunk.ChunkID)
		for i := range c.mixed[chunk.ChunkID] {
			if p := &c.mixed[chunk.ChunkID][i]; hasLabel || c.labelOf(p) == chunk.Label {
				posts = append(posts, p)
			}
		}
	}
	return posts, err
}

// release lets go of the posts of a cohort that has been judged.
func (c *contents) release(cohort trend.Cohort) {
	for _, chunk := range c.chunks[cohort] {
		delete(c.mixed, chunk.ChunkID)
	}
}

// gone returns the retractions that came before a passing.
func (c *contents) gone(passing watermark.Passing) *post.Retractions {
	var gone post.Retractions
	for _, chunk := range c.retractions {
		for _, r := range chunk {
			if !passing.By(r.At) {
				r.AddTo(&gone)
			}
		}
	}
	return &gone
}

// postRecords returns those of the posts whose last window it is. A post's text is left out once its
// delete has been read, even from a window that the stream had passed before the delete.
func (c *contents) postRecords(ctx context.Context, count *trend.Count) (iter.Seq[trend.PostRecord], error) {
	var all []*trend.Post
	for cohort := range c.chunks {
		if cohort.Pane == c.window {
			posts, err := c.posts(ctx, cohort, 0, 1)
			if err != nil {
				return nil, err
			}
			all = append(all, posts...)
		}
	}
	gone := c.gone(nil)
	return count.PostRecords(slices.DeleteFunc(all, func(p *trend.Post) bool { return gone.Covers(p.ID, p.LocalID, p.Author, p.Time) })), nil
}
