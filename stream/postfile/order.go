package postfile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"hybridseg/stream/post"
)

// defaultSortLimit is the most posts that are sorted in memory, at about 430 bytes each.
const defaultSortLimit = 5_000_000

// EachInTimeOrder is like Each, but in time order, with equal times in input order and undated
// posts last. A large file whose posts are in that order already is read twice, and only the
// retractions that are out of place in it are held in memory. Any other input is read to its end
// and sorted. Input is refused if over SortLimit posts and retractions would have to be held.
func (f File) EachInTimeOrder(ctx context.Context, use func(post.Post) error) (Summary, error) {
	f.SortLimit = cmp.Or(f.SortLimit, defaultSortLimit)
	in, err := f.open(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer release(in)
	if !in.repeatable {
		return f.sort(ctx, in, 0, use)
	}
	found, err := f.survey(ctx, in)
	f.OnColumns = nil // they have been told
	switch {
	case err != nil:
		return Summary{}, err
	case found.all != nil:
		return found.Summary, f.useSorted(ctx, found.all, use)
	case found.ordered:
		return f.merge(ctx, in, found.misplaced, use)
	}
	return f.sort(ctx, in, found.Posts, use)
}

// A survey is what a first pass finds in a file.
type survey struct {
	Summary
	ordered   bool        // of the posts alone
	misplaced []*numbered // retractions, if it is ordered
	all       []*numbered // its posts, if they are few and it has no fault, to spare a second pass
}

type numbered struct {
	post.Post
	n int // breaks ties: a stable sort of millions of posts takes several times as long
}

func (a *numbered) compare(b *numbered) int { return cmp.Or(compareTimes(a.Time, b.Time), a.n-b.n) }

// survey fails only if the posts cannot be sorted: the second pass meets any other fault again, and reports it.
func (f File) survey(ctx context.Context, in source) (found survey, refusal error) {
	const mostBytes, besideText = 16 << 20, 200
	f.OnReject, found.ordered = nil, true
	var previous numbered // the last that was no retraction
	var bytes int
	var fault error
	found.Summary, fault = f.readNumbered(ctx, "checking the order", in, func(p numbered) error {
		if bytes += besideText + len(p.Text); bytes <= mostBytes {
			found.all = append(found.all, new(p))
		} else {
			found.all = nil
		}
		if p.Retracts == post.Nothing {
			found.ordered = found.ordered && (previous.n == 0 || previous.compare(&p) < 0)
			previous = p
		} else if found.ordered && (previous.n == 0 || previous.compare(&p) > 0 || p.Time.Sub(previous.Time) > far) {
			found.misplaced = append(found.misplaced, new(p))
		}
		if !found.ordered && p.n > f.SortLimit || len(found.misplaced) > f.SortLimit {
			refusal = f.tooManyToSort()
		}
		return refusal
	})
	if fault != nil || found.Rejected > 0 {
		found.all = nil
	}
	return found, refusal
}

func (f File) readNumbered(ctx context.Context, stage string, in source, use func(numbered) error) (Summary, error) {
	n := 0
	return f.read(ctx, stage, in, &dater{now: in.now, wait: true, use: func(p post.Post) error {
		n++
		return use(numbered{p, n})
	}})
}

// merge reads a file whose posts are in order, and puts its misplaced retractions in their places.
func (f File) merge(ctx context.Context, in source, misplaced []*numbered, use func(post.Post) error) (Summary, error) {
	due := slices.SortedFunc(slices.Values(misplaced), (*numbered).compare)
	summary, err := f.readNumbered(ctx, "reading", in, func(p numbered) error {
		if len(misplaced) > 0 && misplaced[0].n == p.n {
			misplaced = misplaced[1:]
			return nil
		}
		for ; len(due) > 0 && due[0].compare(&p) < 0; due = due[1:] {
			if err := use(due[0].Post); err != nil {
				return err
			}
		}
		return use(p.Post)
	})
	if err != nil {
		return summary, err
	}
	return summary, f.useSorted(ctx, due, use)
}

func (f File) sort(ctx context.Context, in source, count int, use func(post.Post) error) (Summary, error) {
	posts := make([]*numbered, 0, count)
	summary, err := f.readNumbered(ctx, "reading", in, func(p numbered) error {
		if len(posts) == f.SortLimit {
			return f.tooManyToSort()
		}
		posts = append(posts, new(p))
		return nil
	})
	if err != nil {
		return summary, err
	}
	return summary, f.useSorted(ctx, posts, use)
}

func (f File) useSorted(ctx context.Context, posts []*numbered, use func(post.Post) error) error {
	slices.SortFunc(posts, (*numbered).compare)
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
