package store

import (
	"context"
	"strconv"
)

// A job is work of the present close that any consumer may take a share of. Its results are chunks
// that come out the same whoever makes them, so nothing is lost if a share is done twice or dropped.

const contextKey = "context"

// PostJob offers a job, with what it needs beside the panes, in place of any other. A nil job only
// ends that one. It fails with [ErrStale] if there has been a publication since the snapshot.
func (s *Store) PostJob(ctx context.Context, seen *Snapshot, job, context []byte) error {
	_, err := s.run(ctx, "job_post", s.keys(contextKey), seen.Step, job, compress(context))
	return err
}

// TakeShare returns 0 to the first who asks, then 1, and so on. It fails with [ErrStale] if the job has ended.
func (s *Store) TakeShare(ctx context.Context, job []byte) (int, error) {
	reply, err := s.run(ctx, "job_take", nil, job)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(reply[0])
}

// JobContext returns what was posted with the present job, or fails with [ErrStale].
func (s *Store) JobContext(ctx context.Context) ([]byte, error) {
	packed, err := s.server.get(ctx, s.key(contextKey))
	if err != nil {
		return nil, err
	}
	return decompress(packed)
}

// Keep adds a chunk that was worked out from others of its pane. It fails with [ErrStale] if those have gone.
func (s *Store) Keep(ctx context.Context, epoch string, chunk Chunk) error {
	_, err := s.run(ctx, "keep", []string{s.paneKey(epoch, chunk.Pane)}, epoch, chunk.Name, compress(chunk.Data))
	return err
}
