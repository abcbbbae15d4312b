package postfile

import (
	"cmp"
	"context"
	"slices"
	"time"

	"hybridseg/stream/post"
)

const (
	// A post waits this long for a next one, which shows whether it heads a page that is newest first.
	nextPostWait = 100 * time.Millisecond
	// Once posts have run backwards they wait this long for more, as a collector fetches its next page.
	nextPageWait = 2 * time.Second
)

// EachAsItComes is like Each, but turns round what comes newest first, such as the pages of a
// polling collector. It holds a descent, and gives it oldest first when it ends or the input
// pauses. Input that is newest first throughout is thus sorted, or refused if it has over SortLimit
// posts. In input that is oldest first, a post waits only for the next, or for a tenth of a second.
func (f File) EachAsItComes(ctx context.Context, use func(post.Post) error) (Summary, error) {
	f.SortLimit = cmp.Or(f.SortLimit, defaultSortLimit)
	reading, stop := context.WithCancel(ctx)
	defer stop()
	posts := make(chan post.Post, 256)
	var summary Summary
	var readErr error
	go func() {
		defer close(posts)
		summary, readErr = f.Each(reading, func(p post.Post) error {
			posts <- p
			return nil
		})
	}()
	err := f.turnRound(posts, use)
	stop()
	for range posts { // the reader may be waiting to send
	}
	return summary, cmp.Or(err, readErr)
}

func (f File) turnRound(posts <-chan post.Post, use func(post.Post) error) error {
	var d descent
	pause := time.NewTimer(nextPostWait)
	defer pause.Stop()
	for {
		var p post.Post
		var more bool
		select {
		case p, more = <-posts:
		case <-pause.C:
			if len(posts) == 0 || d.momentum == 0 { // with posts waiting, the pause was ours
				if err := d.release(use); err != nil {
					return err
				}
			}
			p, more = <-posts
			pause.Reset(d.patience())
		}
		if !more {
			return d.release(use)
		}
		if d.endsAt(p) || len(d.held) == f.SortLimit && d.momentum == 0 {
			if err := d.release(use); err != nil {
				return err
			}
		}
		if len(d.held) == f.SortLimit {
			return f.tooManyToSort()
		}
		if d.add(p) {
			pause.Reset(d.patience())
		}
	}
}

// A descent is a run of posts whose times mostly fall, with whatever came among them.
type descent struct {
	held       []post.Post
	head, last time.Time // of its first and its latest dated post
	momentum   int       // up one for a step back in time, down two for a step forward
}

// mostMomentum lets a descent outlast some jitter, but end soon after times have begun to climb.
const mostMomentum = 16

func movesClock(p post.Post) bool { return p.Retracts == post.Nothing && !p.Time.IsZero() }

func (d *descent) endsAt(p post.Post) bool {
	return d.head.IsZero() || movesClock(p) && p.Time.After(d.last) && (p.Time.After(d.head) || d.momentum < 2)
}

// add reports whether a post starts or deepens the descent. Nothing else makes it wait longer.
func (d *descent) add(p post.Post) (progress bool) {
	d.held = append(d.held, p)
	if !movesClock(p) {
		return len(d.held) == 1
	}
	switch {
	case d.head.IsZero():
		d.head, progress = p.Time, true
	case p.Time.Before(d.last):
		d.momentum, progress = min(d.momentum+1, mostMomentum), true
	case p.Time.After(d.last):
		d.momentum -= 2
	}
	d.last = p.Time
	return progress
}

func (d *descent) patience() time.Duration {
	if d.momentum > 0 {
		return nextPageWait
	}
	return nextPostWait
}

// release gives what is held, oldest first, and starts anew.
func (d *descent) release(use func(post.Post) error) error {
	held := d.held
	*d = descent{held: held[:0]}
	slices.SortStableFunc(held, func(a, b post.Post) int { return compareTimes(a.Time, b.Time) })
	for _, p := range held {
		if err := use(p); err != nil {
			return err
		}
	}
	return nil
}
