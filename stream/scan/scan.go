// Package scan turns a sequence of posts into the records of its windows, with no servers. It
// gives what a consumer publishes for the same posts.
package scan

import (
	"iter"
	"runtime"
	"time"

	"hybridseg/stream/internal/watermark"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// Windows yields the count and the final report of every window of posts. A run of empty windows
// yields one.
//
// The posts are dated and in time order. Retractions among them are dated too, and come before any
// post that is newer. Each takes its posts from the windows whose end the stream has not passed by the grace.
// reject is told of each post that is in no window, with the reason: "future" or "late".
//
// Windows works on all cores and holds only the windows in progress. posts, reject and the loop's
// body all run on the caller's goroutine.
func Windows(
	e *trend.Engine, grace time.Duration, posts iter.Seq[post.Post], reject func(p post.Post, reason string),
) iter.Seq2[*trend.Count, trend.Report] {
	return func(yield func(*trend.Count, trend.Report) bool) {
		analysed := inParallel(batches(timely(e, posts, reject)), batchesAhead*runtime.GOMAXPROCS(0), func(posts []post.Post) batch { return analyze(e, posts) })
		closer := closer{Engine: e}
		for w := range cut(e.Windows, grace, analysed) {
			count := closer.count(w)
			if !yield(count, count.Report(true)) {
				return
			}
			closer.memory.Advance(count)
		}
	}
}

// timely drops other languages, strays, and posts that come after a later one.
func timely(e *trend.Engine, posts iter.Seq[post.Post], reject func(post.Post, string)) iter.Seq[post.Post] {
	return func(yield func(post.Post) bool) {
		tracker := watermark.Tracker[post.Post]{Window: e.Windows.Length}
		var verdicts []watermark.Verdict[post.Post]
		var newest time.Time
		settle := func() bool {
			for _, v := range verdicts {
				switch {
				case v.Stray:
					reject(v.Value, "future")
				case v.Time.Before(newest):
					reject(v.Value, "late")
				default:
					if newest = v.Time; !yield(v.Value) {
						return false
					}
				}
			}
			return true
		}
		for p := range posts {
			if p.Retracts != post.Nothing { // its time moves no clock
				if !yield(p) {
					return
				}
				continue
			}
			if !e.Keeps(p) {
				continue
			}
			verdicts = tracker.Add(verdicts[:0], watermark.Post[post.Post]{ID: p.ID, Time: p.Time, Value: p}, time.Now())
			if !settle() {
				return
			}
		}
		verdicts = tracker.End(verdicts[:0])
		settle()
	}
}

// A batch is some posts, analysed, and the retractions that came among them.
type batch struct {
	posts       []trend.Post
	retractions []post.Post
}

func analyze(e *trend.Engine, posts []post.Post) batch {
	b := batch{posts: make([]trend.Post, 0, len(posts))}
	for _, p := range posts {
		if p.Retracts == post.Nothing {
			b.posts = append(b.posts, e.Analyze(p))
		} else {
			b.retractions = append(b.retractions, p)
		}
	}
	return b
}
