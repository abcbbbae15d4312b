package ingest

import (
	"time"

	"hybridseg/stream/internal/state"
	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
)

const (
	// misdated is how far after its partition's newest post a retraction's own time is not believed.
	misdated = 24 * time.Hour
	// skew is how far after the post that follows it a retraction may be dated.
	skew = time.Minute
	// replayReach is how far past the newest post of a replay an undated retraction is kept.
	replayReach = time.Hour
)

// addRetraction gives a delete its place in event time, so that a backlog's records do not depend
// on how far ahead the partition happened to be read.
func (b *batch) addRetraction(p post.Post, from *origin, arrival time.Time) {
	b.skip(from)
	if !from.replayed {
		b.retracted++
	}
	newest := state.Later(b.state.Tracker.Span.Newest, b.state.Tracker.Credible)
	earliest, latest := p.Time, state.Later(p.Time, newest)
	if p.Time.IsZero() || watermark.Ahead(p.Time, arrival) || !newest.IsZero() && p.Time.Sub(newest) > misdated {
		// Its post may be on a partition that is further on.
		earliest, latest = newest, arrival
		if known := state.Later(newest, b.Watcher.Latest().Frontier()); !known.IsZero() && arrival.Sub(known) > replayReach {
			latest = known.Add(replayReach)
		}
		p.Time = latest
	} else if earliest.After(arrival) {
		earliest = arrival
	}
	// Windows that wait longer than the grace are open to it for that much longer.
	longer := max(b.state.Wait(b.Grace), b.Watcher.Latest().LongestWait()) - b.Grace
	if !earliest.IsZero() {
		earliest = earliest.Add(-longer)
	}
	retraction := state.NewRetraction(p, earliest)
	b.erasures = append(b.erasures, retraction)
	// It is filed under the last window that it reaches, and retired with that one.
	if last := b.Engine.Windows.Reach(latest); last >= b.receipt.Open {
		b.unconfirmed = append(b.unconfirmed, unconfirmed{last, len(b.retractions[last]), newest})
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
