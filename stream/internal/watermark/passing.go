package watermark

import (
	"slices"
	"time"
)

// A Passing finds when a stream passed some time, from the posts that are at or after it, in any order
// and from any partitions. It holds the earliest three that are distinct.
type Passing []Witness

// With returns the passing with one more post. It may reuse the memory of p.
func (p Passing) With(w Witness) Passing {
	if len(p) == witnesses && !w.Time.Before(p[witnesses-1].Time) {
		return p
	}
	if copied := slices.IndexFunc(p, func(s Witness) bool { return w.ID != "" && s.ID == w.ID }); copied >= 0 {
		if p[copied].Time.Before(w.Time) {
			return p
		}
		p = slices.Delete(p, copied, copied+1)
	}
	at, _ := slices.BinarySearchFunc(p, w.Time, func(s Witness, t time.Time) int { return s.Time.Compare(t) })
	p = slices.Insert(p, at, w)
	return p[:min(len(p), witnesses)]
}

// Done reports whether enough posts have come to make the time credible.
func (p Passing) Done() bool { return len(p) == witnesses }

// By reports whether the stream had passed the time by some instant.
func (p Passing) By(instant time.Time) bool { return p.Done() && !p[witnesses-1].Time.After(instant) }
