package trend_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"hybridseg/stream/demo"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

// BenchmarkWindow reports what a window costs once its panes are judged, per post and as a ratio.
func BenchmarkWindow(b *testing.B) {
	for _, size := range []int{17_000, 170_000, 1_700_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			engine, random, texts := newEngine(b), rand.New(rand.NewPCG(3, 3)), demo.Posts()
			names := rand.NewZipf(random, 1.1, 1, uint64(size))
			posts := make([]*trend.Post, size)
			for i := range posts {
				p := texts[random.IntN(len(texts))]
				p.ID, p.Author, p.Time = fmt.Sprint(1e18+i), fmt.Sprint(random.IntN(4*size)), minute(5*float64(i)/float64(size))
				p.Text = fmt.Sprintf("%s with Dara V%s, %s", inLetters(uint64(i)), inLetters(names.Uint64()), p.Text)
				posts[i] = new(engine.Analyze(p))
			}
			start := time.Now()
			cohorts := judge(engine, engine.Windows.Last(noon), posts, &trend.Memory{})
			judging := time.Since(start)
			for b.Loop() {
				var memory trend.Memory
				count := engine.Count(engine.Windows.Last(noon), cohorts, &post.Retractions{}, &memory)
				count.Report(true)
				memory.Advance(count)
			}
			counting := float64(b.Elapsed()) / float64(b.N)
			b.ReportMetric(counting/float64(size), "ns/post")
			b.ReportMetric(counting/float64(judging), "closing/judging")
		})
	}
}

func inLetters(n uint64) string {
	var letters []byte
	for n++; n > 0; n /= 15 {
		letters = append(letters, "bdfgklmnprstvzh"[n%15], "aeiou"[n%5])
	}
	return string(letters)
}
