package watermark

import (
	"maps"
	"slices"
	"time"
)

const (
	// period is how much event time one measurement of the disorder covers.
	period = 10 * time.Minute
	// step is the precision of a measurement.
	step = 5 * time.Second
	// One post in toleratedShare, or else toleratedPosts, may be later than the wait. Without that,
	// a lone straggler would slow the feed.
	toleratedShare, toleratedPosts = 200, 2
)

// Disorder measures how long a sequence's posts come after their time has become credible. The wait
// that it asks for rises at once, and falls only after a whole period that needed less. The zero
// value has seen no disorder. It can be stored as JSON and resumed.
type Disorder struct {
	Needed time.Duration `json:"Needed"`
	Since  time.Time     `json:"Since"`            // the credible time at which this period began
	Posts  int           `json:"Posts"`            // in this period
	Before int           `json:"Before"`           // in the one before
	Delays map[int]int   `json:"Delays,omitempty"` // this period's delayed posts, by steps of delay
}

// Observe notes a post's delay. One of up to least needs no further wait, and one over most gets none.
func (d *Disorder) Observe(credible time.Time, delay, least, most time.Duration) {
	if d.Since.IsZero() {
		d.Since = credible
	}
	if credible.Sub(d.Since) >= period {
		*d = Disorder{Needed: d.measure(), Since: credible, Before: d.Posts}
	}
	d.Posts++
	if delay <= least || delay > most {
		return
	}
	if d.Delays == nil {
		d.Delays = map[int]int{}
	}
	d.Delays[int((delay+step-1)/step)]++
	if delay > d.Needed {
		d.Needed = max(d.Needed, d.measure())
	}
}

// measure returns the shortest wait that leaves no more than the tolerated posts of this period late.
func (d *Disorder) measure() time.Duration {
	spare := max(toleratedPosts, max(d.Posts, d.Before)/toleratedShare)
	for _, steps := range slices.Backward(slices.Sorted(maps.Keys(d.Delays))) {
		if spare -= d.Delays[steps]; spare < 0 {
			return time.Duration(steps) * step
		}
	}
	return 0
}

// Wait returns how long to wait for the sequence's posts once the whole stream has reached a time.
// A sequence that has long been silent needs none.
func (d *Disorder) Wait(at time.Time) time.Duration {
	if !d.Since.IsZero() && at.Sub(d.Since) > 2*period {
		return 0
	}
	return d.Needed
}
