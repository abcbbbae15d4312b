package trend

import (
	"iter"
	"runtime"
	"slices"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/watermark"
)

const scanBatch = 256 // posts analysed by one goroutine

// Scan yields the final report of every window of posts, which are dated and in time order.
// A run of empty windows yields one report. reject is told of each post that is in no window,
// with the reason: "future" or "late". Scan works on all cores and holds only the windows in
// progress; posts, reject and the loop's body all run on the caller's goroutine.
func (e *Engine) Scan(posts iter.Seq[post.Post], reject func(p post.Post, reason string)) iter.Seq2[*Count, Report] {
	return func(yield func(*Count, Report) bool) {
		cores := runtime.GOMAXPROCS(0)
		analysed := inParallel(batches(e.timely(posts, reject)), 4*cores, e.analyzeAll)
		counter := &Counter{Engine: e}
		counts := inParallel(e.cut(analysed), cores, func(w cutWindow) *Count { return counter.Count(w.number, w.posts) })
		var baseline Baseline
		for count := range counts {
			if !yield(count, e.Report(count, &baseline, true)) {
				return
			}
			baseline.Advance(count)
			counter.Forget(e.Windows.Last(count.paneEnd))
		}
	}
}

// timely drops other languages, strays, and posts that come after a later one.
func (e *Engine) timely(posts iter.Seq[post.Post], reject func(post.Post, string)) iter.Seq[post.Post] {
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
		now := time.Now()
		for p := range posts {
			if !e.Langs.Keeps(p.Lang) {
				continue
			}
			verdicts = tracker.Add(verdicts[:0], watermark.Post[post.Post]{ID: p.ID, Time: p.Time, Value: p}, now)
			if !settle() {
				return
			}
		}
		verdicts = tracker.End(verdicts[:0])
		settle()
	}
}

func batches(posts iter.Seq[post.Post]) iter.Seq[[]post.Post] {
	return func(yield func([]post.Post) bool) {
		var batch []post.Post
		for p := range posts {
			if batch = append(batch, p); len(batch) == scanBatch {
				if !yield(batch) {
					return
				}
				batch = make([]post.Post, 0, scanBatch)
			}
		}
		yield(batch)
	}
}

func (e *Engine) analyzeAll(batch []post.Post) []Post {
	analysed := make([]Post, len(batch))
	for i, p := range batch {
		analysed[i] = e.Analyze(p)
	}
	return analysed
}

type cutWindow struct {
	number int64
	posts  []*Post
}

// cut yields each window once a post has passed its end. Windows share one slice of posts,
// which is only ever appended to and cut from the front.
func (e *Engine) cut(batches iter.Seq[[]Post]) iter.Seq[cutWindow] {
	return func(yield func(cutWindow) bool) {
		var open []*Post
		var next int64
		closeNext := func() bool {
			window := cutWindow{next, slices.Clip(open)}
			next++
			for start := e.Windows.Start(next); len(open) > 0 && open[0].Time.Before(start); {
				open = open[1:]
			}
			return yield(window)
		}
		for batch := range batches {
			for i := range batch {
				p := &batch[i]
				first := e.Windows.First(p.Time)
				for wasOpen := len(open) > 0; wasOpen && next < first; {
					wasOpen = len(open) > 0 // so that one empty window follows the last with posts
					if !closeNext() {
						return
					}
				}
				if len(open) == 0 {
					next = first
				}
				open = append(open, p)
			}
		}
		for len(open) > 0 && closeNext() {
		}
	}
}

// inParallel yields work(item) for each item, in order, with up to ahead of them in progress.
func inParallel[In, Out any](items iter.Seq[In], ahead int, work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var pending []chan Out
		for item := range items {
			done := make(chan Out, 1)
			go func() { done <- work(item) }()
			if pending = append(pending, done); len(pending) > ahead {
				if !yield(<-pending[0]) {
					return
				}
				pending = pending[1:]
			}
		}
		for _, done := range pending {
			if !yield(<-done) {
				return
			}
		}
	}
}
