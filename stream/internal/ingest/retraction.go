package ingest

import (
	"time"

	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
)

const (
	// misdated is how far after its partition's newest post a retraction's own time is in doubt.
	misdated = 24 * time.Hour
	// skew is how far a retraction's time may be from that of the next post, or from the present.
	skew = time.Minute
	// replayReach is how far past the newest post of a replay an undated retraction is kept.
	replayReach = time.Hour
)

// addRetraction gives a delete its place in event time, so that a backlog's records do not depend
// on how far ahead the partition happened to be read.
func (b *batch) addRetraction(p post.Post, from *origin) {
	b.skip(from)
	if !from.replayed {
		b.retracted++
	}
	newest := b.state.Tracker.Newest()
	dated := !p.Time.IsZero() && !watermark.Ahead(p.Time, b.now)
	if dated {
		b.file(p, b.place(p.Time), state.Later(p.Time, newest))
	}
	if dated && (newest.IsZero() || p.Time.Sub(newest) <= misdated) {
		return
	}
	// It belongs where it came, but its post may be on a partition that is further on.
	latest := b.state.Tracker.Arrival(from.record.Time, b.now).UTC()
	if known := state.Later(newest, b.Watcher.Latest().Frontier()); !known.IsZero() && latest.Sub(known) > replayReach {
		latest = known.Add(replayReach)
	}
	p.Time = latest
	b.file(p, b.place(newest), latest)
}

// place returns the place in event time of a retraction at some time. One that comes live also reaches
// any window that is still waiting, for disorder or for enough posts on one partition.
func (b *batch) place(at time.Time) time.Time {
	if b.now.Sub(at) > skew {
		return at
	}
	v := b.Watcher.Latest()
	frontier := state.Later(v.Frontier(), b.state.Tracker.Credible)
	if frontier.IsZero() {
		return frontier
	}
	if frontier.Before(at) {
		at = frontier
	}
	return at.Add(b.Grace - max(b.state.Wait(b.Grace), v.LongestWait()))
}

// file keeps a retraction that has a place in event time, for posts up to the latest time.
func (b *batch) file(p post.Post, at, latest time.Time) {
	retraction := state.NewRetraction(p, at)
	b.erasures = append(b.erasures, retraction)
	// It is filed under the last window that it reaches, and retired with that one.
	if last := b.Engine.Windows.Reach(latest); last >= b.receipt.Open {
		b.unconfirmed = append(b.unconfirmed, unconfirmed{last, len(b.retractions[last]), b.state.Tracker.Newest()})
		b.retractions[last] = append(b.retractions[last], retraction)
		b.state.Retractions[last] = b.state.Retractions[last].Plus(state.Share{Count: 1, Mark: b.mark})
		b.write.Changes = min(b.write.Changes, last)
	}
}

// An unconfirmed retraction is one of a batch that no post has followed yet.
type unconfirmed struct {
	pane   int64
	index  int
	newest time.Time // of the posts before it
}

// confirmRetractions takes the time of the next post. A retraction that is dated well after it had a
// wrong clock, and belongs where it came.
func (b *batch) confirmRetractions(next time.Time) {
	for _, u := range b.unconfirmed {
		if r := &b.retractions[u.pane][u.index]; r.At.Sub(state.Later(next, u.newest)) > skew {
			r.At = u.newest
		}
	}
	b.unconfirmed = b.unconfirmed[:0]
}
