package state

import (
	"slices"
	"time"

	"hybridseg/stream/internal/watermark"
)

// Frontier returns the highest credible time of any partition, or zero.
func (v *View) Frontier() (frontier time.Time) {
	for _, p := range v.Partitions {
		frontier = Later(frontier, p.Tracker.Credible)
	}
	return frontier
}

// LongestWait returns the longest wait that any partition's disorder asks for.
func (v *View) LongestWait() (wait time.Duration) {
	frontier := v.Frontier()
	for _, p := range v.Partitions {
		wait = max(wait, p.Disorder.Wait(frontier))
	}
	return wait
}

// Watermark returns the time up to which windows may close, or zero if there is none yet. It is the
// lowest of the partitions' watermarks. An idle partition follows the highest, but stays as far behind
// the frontier as its posts have lately come, so that a collector which polls is waited for.
func (v *View) Watermark() time.Time {
	var highest time.Time
	for _, p := range v.Partitions {
		highest = Later(highest, p.Watermark)
	}
	lowest, frontier := highest, v.Frontier()
	for _, p := range v.Partitions {
		mark := p.Watermark
		if p.Idle {
			mark = Later(mark, frontier.Add(-p.Disorder.Wait(frontier)))
		}
		if mark.Before(lowest) {
			lowest = mark
		}
	}
	return lowest
}

// Behind returns the partitions whose watermarks have not passed a window's end.
func (v *View) Behind(window int64) (ids []int) {
	for _, p := range v.Partitions {
		if p.Watermark.Before(v.Windows.End(window)) {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Passing returns when the stream, on all its partitions together, passed a window's end by the grace.
func (v *View) Passing(window int64) (passing watermark.Passing) {
	for _, p := range v.Partitions {
		for first, posts := range p.Passings {
			for _, post := range posts {
				if first > window {
					passing = passing.With(post)
				}
			}
		}
	}
	return passing
}

// readAhead is how many slides a partition may be read past the end of the next window.
const readAhead = 2

// Pauses reports whether a partition should wait for windows to close. One that the next window is
// waiting for is never paused, even if it waits only to move the frontier on.
func (v *View) Pauses(p *Partition) bool {
	if v.Next == Never {
		return false
	}
	far := v.Windows.End(v.Next + readAhead)
	return !p.Watermark.Before(far) && !p.Tracker.Credible.Add(-v.LongestWait()).Before(far)
}

// Settle judges the held posts as if the input ended now. It returns the chunks of the strays, and
// the time of the newest post that is none.
func (v *View) Settle() (strays []string, newest time.Time) {
	all := watermark.Tracker[*Pending]{Window: v.Windows.Length, Credible: v.Frontier()}
	var held []watermark.Post[*Pending]
	for _, p := range v.Partitions {
		for _, t := range []time.Time{p.Tracker.Span.Oldest, p.Tracker.Span.Newest, p.Tracker.Credible} {
			all.Span.Include(t)
		}
		for _, h := range p.Tracker.Held {
			if h.Value.Chunk != "" {
				held = append(held, h.Post)
			}
		}
	}
	slices.SortStableFunc(held, func(a, b watermark.Post[*Pending]) int { return a.Time.Compare(b.Time) })
	var verdicts []watermark.Verdict[*Pending]
	for _, p := range held {
		verdicts = all.Add(verdicts, p, v.Now)
	}
	for _, verdict := range all.End(verdicts) {
		if verdict.Stray {
			strays = append(strays, verdict.Value.Chunk)
		}
	}
	return strays, all.Span.Newest
}
