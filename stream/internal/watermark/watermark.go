// Package watermark decides how far a sequence of posts has come in time, and which of them are
// strays: dated far ahead of their neighbours by a wrong clock or a typing mistake.
//
// The newest time seen would be the obvious measure, but one stray would then make every honest
// post late. So a time is credible only once three consecutive distinct posts have all reached
// it, and a post over a window ahead of the credible time is held until its followers show
// whether the stream has really moved on. Followers can be wrong together, so no post moves the
// time past its own arrival either.
package watermark

import (
	"slices"
	"time"
)

const (
	// witnesses is how many consecutive distinct posts make a time credible.
	witnesses = 3
	// maxHeld bounds the posts held at once. Only copies of a held post can reach it.
	maxHeld = 16
	// ClockSlack is how far ahead of the present a post may be dated and still count.
	ClockSlack = 5 * time.Minute
	// jitter is how long after its arrival a post may be dated without its clock being in doubt.
	jitter = 5 * time.Second
	// patience is how long the time may stand still before posts whose clocks are in doubt move it.
	patience = time.Minute
	// replayAge is how far behind its posts' arrival a stream must be to be taken for a replay.
	replayAge = 24 * time.Hour
	// plausibleGap is the silence that a last post may follow, however short the stream before it.
	plausibleGap = 90 * 24 * time.Hour
)

// A Post is what a Tracker needs to know of a post, and whatever its caller wants back.
type Post[T any] struct {
	ID    string    `json:"ID"` // posts without one are all distinct
	Time  time.Time `json:"Time"`
	Value T         `json:"Value"`
	Stamp time.Time `json:"-"` // when its carrier says that it came, if it has one
}

// A Verdict settles a post: it belongs to the stream, or it is a stray.
type Verdict[T any] struct {
	Post[T]
	Stray bool
}

// A Held post awaits its verdict.
type Held[T any] struct {
	Post[T]
	Behind []Witness `json:"Behind"` // the followers that are over a window behind it
}

// A Witness is a post's part in judging others.
type Witness struct {
	ID   string    `json:"ID"`
	Time time.Time `json:"Time"`
}

// A Span runs from the oldest to the newest post that belongs. It is zero before the first.
type Span struct {
	Oldest time.Time `json:"Oldest"`
	Newest time.Time `json:"Newest"`
}

// Include widens the span to hold t, unless t is zero.
func (s *Span) Include(t time.Time) {
	if t.IsZero() {
		return
	}
	if s.Oldest.IsZero() || t.Before(s.Oldest) {
		s.Oldest = t
	}
	if s.Newest.IsZero() || t.After(s.Newest) {
		s.Newest = t
	}
}

// A Tracker follows one partition, or one file. Set Window and leave the rest zero. It can be
// stored as JSON and resumed.
type Tracker[T any] struct {
	Window   time.Duration `json:"Window"`
	Credible time.Time     `json:"Credible"` // never falls; zero until three posts have come
	Span     Span          `json:"Span"`
	Recent   []Witness     `json:"Recent"`
	Held     []Held[T]     `json:"Held"`

	StampLag time.Duration `json:"StampLag,omitzero"` // the most that a stamp has been behind the credible time
	Moved    time.Time     `json:"Moved,omitzero"`    // the arrival of the last sound post to move the credible time
}

// Arrival returns when a post came, given its stamp. The stamp is the better witness in a backlog, but
// it comes from a clock too: one that is ahead of ours is wrong, and one that has been slow may still be.
func (t *Tracker[T]) Arrival(stamp, now time.Time) time.Time {
	if t.Credible.IsZero() || stamp.UnixMilli() <= 0 {
		return now
	}
	t.StampLag = max(t.StampLag, t.Credible.Sub(stamp))
	return earlier(stamp.Add(t.StampLag), now)
}

// Ahead reports whether a time is too far ahead of the present to be true.
func Ahead(at, now time.Time) bool { return at.Sub(now) > ClockSlack }

// Add takes the next post, and appends to verdicts those that it settles: first any held posts,
// in the order they came, then the post itself unless it is now held. Posts in time order are
// settled in time order.
func (t *Tracker[T]) Add(verdicts []Verdict[T], p Post[T], now time.Time) []Verdict[T] {
	if Ahead(p.Time, now) {
		return append(verdicts, Verdict[T]{p, true})
	}
	arrival := t.Arrival(p.Stamp, now)
	if t.Moved.IsZero() {
		t.Moved = arrival
	}
	witness, sound := Witness{p.ID, earlier(p.Time, arrival)}, p.Time.Sub(arrival) <= jitter
	// A post from long ago says nothing about where the stream is now. Nor does one with a fast
	// clock, unless there are no others.
	old := !t.Credible.IsZero() && t.overWindowAhead(t.Credible, p.Time)
	if before := t.Credible; !old && (sound || arrival.Sub(t.Moved) > patience) {
		if t.hear(witness); sound && t.Credible.After(before) {
			t.Moved = arrival
		}
		verdicts = t.judgeHeld(verdicts, witness)
	}
	if t.reached(witness.Time) || t.punctual(p.Time, arrival) {
		verdicts = t.admitHeldUpTo(verdicts, witness.Time)
		t.Span.Include(witness.Time)
		return append(verdicts, Verdict[T]{Post: p})
	}
	if len(t.Held) == maxHeld {
		verdicts = t.release(verdicts)
	}
	t.Held = append(t.Held, Held[T]{Post: p})
	return verdicts
}

// Newest returns the time of the newest post, even if it is held, or zero.
func (t *Tracker[T]) Newest() time.Time {
	span := t.Span
	span.Include(t.Credible)
	for _, held := range t.Held {
		span.Include(held.Time)
	}
	return span.Newest
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// punctual reports whether a post's arrival bears out its time, so that no old posts after it can
// make it a stray. In a replay it is the post of today that is out of place.
func (t *Tracker[T]) punctual(at, arrival time.Time) bool {
	return !t.overWindowAhead(arrival, at) && (t.Credible.IsZero() || arrival.Sub(t.Credible) < replayAge)
}

// admitHeldUpTo admits the held posts that are no newer than one that belongs.
func (t *Tracker[T]) admitHeldUpTo(verdicts []Verdict[T], at time.Time) []Verdict[T] {
	t.Held = slices.DeleteFunc(t.Held, func(held Held[T]) bool {
		if held.Time.After(at) {
			return false
		}
		verdicts = t.admit(verdicts, held.Post)
		return true
	})
	return verdicts
}

// End settles the held posts, in time order, when no more will come. With no followers to ask, a
// post is a stray only if the silence before it is longer than both 90 days and the whole stream.
func (t *Tracker[T]) End(verdicts []Verdict[T]) []Verdict[T] {
	slices.SortStableFunc(t.Held, func(a, b Held[T]) int { return a.Time.Compare(b.Time) })
	for len(t.Held) > 0 {
		verdicts = t.release(verdicts)
	}
	return verdicts
}

// release settles the first held post without waiting for followers.
func (t *Tracker[T]) release(verdicts []Verdict[T]) []Verdict[T] {
	p := t.Held[0].Post
	t.Held = t.Held[1:]
	if oldest, newest := t.Span.Oldest, t.Span.Newest; !newest.IsZero() &&
		p.Time.Sub(newest) > max(plausibleGap, newest.Sub(oldest)) {
		return append(verdicts, Verdict[T]{p, true})
	}
	return t.admit(verdicts, p)
}

// hear moves the credible time on.
func (t *Tracker[T]) hear(w Witness) {
	if repeats(t.Recent, w) {
		return
	}
	if len(t.Recent) == witnesses {
		t.Recent = slices.Delete(t.Recent, 0, 1)
	}
	t.Recent = append(t.Recent, w)
	if len(t.Recent) < witnesses {
		return
	}
	oldest := slices.MinFunc(t.Recent, func(a, b Witness) int { return a.Time.Compare(b.Time) })
	if t.Credible.IsZero() || oldest.Time.After(t.Credible) {
		t.Credible = oldest.Time
	}
}

func (t *Tracker[T]) judgeHeld(verdicts []Verdict[T], follower Witness) []Verdict[T] {
	undecided := t.Held[:0]
	for _, held := range t.Held {
		if t.overWindowAhead(held.Time, follower.Time) && !repeats(held.Behind, follower) {
			held.Behind = append(held.Behind, follower)
		}
		switch {
		case t.reached(held.Time):
			verdicts = t.admit(verdicts, held.Post)
		case len(held.Behind) == witnesses-1:
			verdicts = append(verdicts, Verdict[T]{held.Post, true})
		default:
			undecided = append(undecided, held)
		}
	}
	t.Held = undecided
	return verdicts
}

func (t *Tracker[T]) admit(verdicts []Verdict[T], p Post[T]) []Verdict[T] {
	t.Span.Include(p.Time)
	return append(verdicts, Verdict[T]{Post: p})
}

// reached reports whether the credible time has come within a window of at.
func (t *Tracker[T]) reached(at time.Time) bool {
	return !t.Credible.IsZero() && !t.overWindowAhead(at, t.Credible)
}

func (t *Tracker[T]) overWindowAhead(a, b time.Time) bool { return a.Sub(b) > t.Window }

func repeats(seen []Witness, w Witness) bool {
	return w.ID != "" && slices.ContainsFunc(seen, func(s Witness) bool { return s.ID == w.ID })
}
