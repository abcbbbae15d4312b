package postfile

import (
	"slices"
	"time"

	"hybridseg/stream/post"
)

// far is how much a retraction's time may differ from that of the posts around it and be trusted alone.
const far = time.Minute

// mostEarly bounds the retractions that wait for a first post to date them.
const mostEarly = 100_000

// A dater gives retractions their times, from the posts before them in the input.
type dater struct {
	use  func(post.Post) error
	now  func() time.Time
	wait bool // retractions before the first dated post wait for its time

	newest time.Time
	recent [3]time.Time // of the last posts
	early  []post.Post
}

func (d *dater) add(p post.Post) error {
	switch {
	case p.Retracts == post.Nothing && p.Time.IsZero():
		return d.use(p)
	case p.Retracts == post.Nothing:
		d.hear(p.Time)
		if err := d.flush(); err != nil {
			return err
		}
		return d.use(p)
	case d.wait && d.newest.IsZero() && len(d.early) < mostEarly:
		d.early = append(d.early, p)
		return nil
	}
	return d.date(p)
}

// hear keeps wrong clocks out of the newest time: it passes over a time that is still to come, and
// forgets one that the last few posts are all far behind.
func (d *dater) hear(t time.Time) {
	if t.Sub(d.now()) > far {
		return
	}
	d.recent = [...]time.Time{d.recent[1], d.recent[2], t}
	if newest := slices.MaxFunc(d.recent[:], time.Time.Compare); newest.After(d.newest) || d.newest.Sub(newest) > far {
		d.newest = newest
	}
}

// date passes on a retraction that is dated far from the posts twice, with its own time and with
// theirs. Nothing shows whether its clock is wrong, or a file of deletes has been appended.
func (d *dater) date(r post.Post) error {
	if !r.Time.IsZero() || d.newest.IsZero() {
		if err := d.use(r); err != nil || d.newest.IsZero() || r.Time.Sub(d.newest).Abs() <= far {
			return err
		}
	}
	r.Time = d.newest
	return d.use(r)
}

func (d *dater) flush() error {
	for ; len(d.early) > 0; d.early = d.early[1:] {
		if err := d.date(d.early[0]); err != nil {
			return err
		}
	}
	return nil
}
