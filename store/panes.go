package store

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// chunksPerRequest keeps Redis from serving one consumer for long.
const chunksPerRequest = 64

// A ChunkID names a chunk of a pane. A chunk never changes, so it may be cached by its id.
type ChunkID struct {
	Pane int64
	Name string
}

// A Chunk holds posts of one pane, or something that goes with them.
type Chunk struct {
	ChunkID
	Data []byte
}

// A Write moves one partition on.
type Write struct {
	Epoch     string
	Partition int
	Version   string // the version that it follows
	Next      int64
	Posts     int64
	State     []byte
	Add       []Chunk
	Remove    []ChunkID
	Changes   int64 // the oldest window whose posts it adds to or removes from, if it does either
}

// A Receipt tells a partition's owner what its next write must expect.
type Receipt struct {
	Version     string
	Floor, Open int64
}

// Write applies all of w or none. It fails with [ErrStale] if the partition is at another version,
// or if w would change a window that is no longer open. The client may send it twice: that is safe.
func (s *Store) Write(ctx context.Context, w Write) (Receipt, error) {
	version := NewID()
	var keys []string
	args := []any{w.Epoch, w.Partition, w.Version, version, w.Next, w.Posts, w.State, w.Changes}
	for _, chunk := range w.Add {
		keys, args = append(keys, s.paneKey(w.Epoch, chunk.Pane)), append(args, chunk.Name, compress(chunk.Data))
	}
	for _, id := range w.Remove {
		keys, args = append(keys, s.paneKey(w.Epoch, id.Pane)), append(args, id.Name, "")
	}
	reply, err := s.run(ctx, "write", keys, args...)
	if err != nil {
		return Receipt{}, err
	}
	var f fields
	receipt := Receipt{version, f.parse(reply[0]), f.parse(reply[1])}
	return receipt, f.err
}

// Chunks lists the chunks of some panes.
func (s *Store) Chunks(ctx context.Context, epoch string, panes []int64) ([]ChunkID, error) {
	lists, err := s.server.fields(ctx, s.paneKeys(epoch, panes))
	if err != nil {
		return nil, err
	}
	var ids []ChunkID
	for i, list := range lists {
		for _, name := range list {
			ids = append(ids, ChunkID{panes[i], name})
		}
	}
	return ids, nil
}

// Load calls use with each of the chunks, on all cores. A chunk's data lasts only for that call.
// It fails with [ErrStale] if one has gone.
func (s *Store) Load(ctx context.Context, epoch string, ids []ChunkID, use func(Chunk) error) error {
	var users errgroup.Group
	users.SetLimit(runtime.GOMAXPROCS(0))
	err := s.fetch(ctx, epoch, ids, func(id ChunkID, packed string) {
		users.Go(func() error {
			return withDecompressed(packed, func(data []byte) error { return use(Chunk{id, data}) })
		})
	})
	return cmp.Or(users.Wait(), err)
}

func (s *Store) fetch(ctx context.Context, epoch string, ids []ChunkID, use func(id ChunkID, packed string)) error {
	names := map[int64][]string{}
	for _, id := range ids {
		names[id.Pane] = append(names[id.Pane], id.Name)
	}
	for pane, all := range names {
		for some := range slices.Chunk(all, chunksPerRequest) {
			values, err := s.server.values(ctx, s.paneKey(epoch, pane), some...)
			if err != nil {
				return err
			}
			for i, packed := range values {
				use(ChunkID{pane, some[i]}, packed)
			}
		}
	}
	return nil
}
