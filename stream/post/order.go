package post

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// DefaultSortLimit is the most posts that are sorted in memory, at about 430 bytes each.
const DefaultSortLimit = 5_000_000

// EachInTimeOrder is like Each, but in time order, with equal times in input order and undated
// posts last. A file that is in that order already is read twice and never held in memory.
// Any other input is read to its end and sorted, or refused if it has over SortLimit posts.
func (f File) EachInTimeOrder(ctx context.Context, use func(Post) error) (Summary, error) {
	f.SortLimit = cmp.Or(f.SortLimit, DefaultSortLimit)
	in, err := f.open(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer release(in)
	if !in.repeatable {
		return f.sort(ctx, in, 0, use)
	}
	count, ordered, err := f.survey(ctx, in)
	switch {
	case err != nil:
		return Summary{}, err
	case ordered:
		return f.read(ctx, "reading", in, use)
	}
	return f.sort(ctx, in, count, use)
}

// survey counts a file's posts and says whether they are in order. It fails only if they cannot
// be sorted: the second pass meets any other fault again, and reports it.
func (f File) survey(ctx context.Context, in source) (count int, ordered bool, refusal error) {
	f.OnReject = nil
	ordered = true
	var previous time.Time
	_, _ = f.read(ctx, "checking the order", in, func(p Post) error {
		count++
		ordered = ordered && (count == 1 || compareTimes(previous, p.Time) <= 0)
		previous = p.Time
		if !ordered && count > f.SortLimit {
			refusal = f.tooManyToSort()
		}
		return refusal
	})
	return count, ordered, refusal
}

func (f File) sort(ctx context.Context, in source, count int, use func(Post) error) (Summary, error) {
	type numbered struct {
		Post
		n int // breaks ties: a stable sort of millions of posts takes several times as long
	}
	posts := make([]*numbered, 0, count)
	summary, err := f.read(ctx, "reading", in, func(p Post) error {
		if len(posts) == f.SortLimit {
			return f.tooManyToSort()
		}
		posts = append(posts, &numbered{p, len(posts)})
		return nil
	})
	if err != nil {
		return summary, err
	}
	slices.SortFunc(posts, func(a, b *numbered) int { return cmp.Or(compareTimes(a.Time, b.Time), a.n-b.n) })
	for i, p := range posts {
		f.progress("going through the sorted posts", int64(i), int64(len(posts)))
		if err := cmp.Or(ctx.Err(), use(p.Post)); err != nil {
			return summary, err
		}
		posts[i] = nil
	}
	return summary, nil
}

func (f File) tooManyToSort() error {
	return fmt.Errorf("%s: over %d posts would have to be sorted in memory: give a file (not a pipe) that is "+
		"oldest first, split it, or raise --sort-limit", f.Name, f.SortLimit)
}

// compareTimes puts the undated last. On a topic they take the present for their time, which
// would make any older post after them late.
func compareTimes(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}
