package scan

import (
	"iter"

	"hybridseg/stream/post"
)

const (
	batchSize    = 256 // posts analysed by one goroutine
	batchesAhead = 16  // for each core, to keep it busy while a window is closed
)

func batches(posts iter.Seq[post.Post]) iter.Seq[[]post.Post] {
	return func(yield func([]post.Post) bool) {
		var batch []post.Post
		for p := range posts {
			if batch = append(batch, p); len(batch) == batchSize {
				if !yield(batch) {
					return
				}
				batch = make([]post.Post, 0, batchSize)
			}
		}
		yield(batch)
	}
}

// inParallel yields work(item) for each item, in order, with up to ahead of them in progress.
func inParallel[In, Out any](items iter.Seq[In], ahead int, work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var pending []chan Out
		for item := range items {
			done := make(chan Out, 1)
			go func() { done <- work(item) }()
			if pending = append(pending, done); len(pending) > ahead {
				if !yield(<-pending[0]) {
					return
				}
				pending = pending[1:]
			}
		}
		for _, done := range pending {
			if !yield(<-done) {
				return
			}
		}
	}
}
