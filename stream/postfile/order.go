package postfile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"hybridseg/stream/post"
)

// DefaultSortLimit is the most posts that are sorted in memory, at about 430 bytes each.
const DefaultSortLimit = 5_000_000

// EachInTimeOrder is like Each, but in time order, with equal times in input order and undated
// posts last. A large file that is in that order already is read twice and never held in memory.
// Any other input is read to its end and sorted, or refused if it has over SortLimit posts.
func (f File) EachInTimeOrder(ctx context.Context, use func(post.Post) error) (Summary, error) {
	f.SortLimit = cmp.Or(f.SortLimit, DefaultSortLimit)
	in, err := f.open(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer release(in)
	if !in.repeatable {
		return f.sort(ctx, in, 0, use)
	}
	found, err := f.survey(ctx, in)
	switch {
	case err != nil:
		return Summary{}, err
	case found.all != nil:
		return found.Summary, f.useSorted(ctx, found.all, use)
	case found.ordered:
		return f.read(ctx, "reading", in, use)
	}
	return f.sort(ctx, in, found.Posts, use)
}

// A survey is what a first pass finds in a file.
type survey struct {
	Summary
	ordered bool
	all     []*numbered // its posts, if they are few and it has no fault, to spare a second pass
}

type numbered struct {
	post.Post
	n int // breaks ties: a stable sort of millions of posts takes several times as long
}

// survey fails only if the posts cannot be sorted: the second pass meets any other fault again, and reports it.
func (f File) survey(ctx context.Context, in source) (found survey, refusal error) {
	const mostBytes, besideText = 16 << 20, 200
	f.OnReject, found.ordered = nil, true
	var previous time.Time
	var count, bytes int
	var fault error
	found.Summary, fault = f.read(ctx, "checking the order", in, func(p post.Post) error {
		count, bytes = count+1, bytes+besideText+len(p.Text)
		if bytes <= mostBytes {
			found.all = append(found.all, &numbered{p, count})
		} else {
			found.all = nil
		}
		found.ordered = found.ordered && (count == 1 || compareTimes(previous, p.Time) <= 0)
		previous = p.Time
		if !found.ordered && count > f.SortLimit {
			refusal = f.tooManyToSort()
		}
		return refusal
	})
	if fault != nil || found.Rejected > 0 {
		found.all = nil
	}
	return found, refusal
}

func (f File) sort(ctx context.Context, in source, count int, use func(post.Post) error) (Summary, error) {
	posts := make([]*numbered, 0, count)
	summary, err := f.read(ctx, "reading", in, func(p post.Post) error {
		if len(posts) == f.SortLimit {
			return f.tooManyToSort()
		}
		posts = append(posts, &numbered{p, len(posts)})
		return nil
	})
	if err != nil {
		return summary, err
	}
	return summary, f.useSorted(ctx, posts, use)
}

func (f File) useSorted(ctx context.Context, posts []*numbered, use func(post.Post) error) error {
	slices.SortFunc(posts, func(a, b *numbered) int { return cmp.Or(compareTimes(a.Time, b.Time), a.n-b.n) })
	for i, p := range posts {
		f.progress("going through the sorted posts", int64(i), int64(len(posts)))
		if err := cmp.Or(ctx.Err(), use(p.Post)); err != nil {
			return err
		}
		posts[i] = nil
	}
	return nil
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
