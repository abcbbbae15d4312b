package postfile_test

import (
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/stream/post"
	"hybridseg/stream/postfile"
)

// follow writes bursts of posts to a pipe, with a gap after each. It returns their seconds in the
// order in which they came out, and the longest that any was held.
func follow(t *testing.T, gap time.Duration, bursts ...[]int) (got []int, longest time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		start := time.Now()
		go func() {
			for i, burst := range bursts {
				for _, second := range burst {
					fmt.Fprint(w, jsonLines(at(second-1e9, fmt.Sprint(i)))) // before the bubble's present
				}
				time.Sleep(gap)
			}
			_ = w.Close()
		}()
		_, err := postfile.File{Reader: r}.EachAsItComes(t.Context(), func(p post.Post) error {
			var burst int
			_, err := fmt.Sscan(p.Text, &burst)
			got, longest = append(got, int(p.Time.Sub(noon).Seconds())+1e9), max(longest, time.Since(start)-time.Duration(burst)*gap)
			return err
		})
		must(t, err)
	})
	return got, longest
}

func TestWhatComesNewestFirstIsTurnedRound(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		gap     time.Duration
		bursts  [][]int
		want    []int
		longest time.Duration
	}{
		"an orderly trickle":  {time.Minute, [][]int{{1}, {2, 3}}, []int{1, 2, 3}, 100 * ms},
		"an orderly stream":   {10 * ms, [][]int{{1}, {2}, {3}}, []int{1, 2, 3}, 10 * ms},
		"equal times":         {60 * ms, [][]int{{1}, {1}, {1}, {1}}, []int{1, 1, 1, 1}, 100 * ms},
		"slow polls":          {time.Minute, [][]int{{30, 20, 20, 10}, {60, 50, 40}}, []int{10, 20, 20, 30, 40, 50, 60}, 2000 * ms},
		"quick polls":         {10 * ms, [][]int{{30, 20, 10}, {60, 50, 40}}, []int{10, 20, 30, 40, 50, 60}, 10 * ms},
		"pages into the past": {time.Second, [][]int{{60, 50, 40}, {30, 20, 10}}, []int{10, 20, 30, 40, 50, 60}, 2000 * ms},
		"with jitter":         {ms, [][]int{{9, 8, 6, 7, 5, 4, 2, 3, 1}}, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, ms},
		"after a stray":       {10 * ms, [][]int{{9000}, {1}, {2}, {3}, {4}}, []int{1, 9000, 2, 3, 4}, 20 * ms},
	} {
		if got, longest := follow(t, test.gap, test.bursts...); !slices.Equal(got, test.want) || longest != test.longest {
			t.Errorf("%s: got %v, held for up to %v; want %v and %v", name, got, longest, test.want, test.longest)
		}
	}
}

func TestOnlyADescentCanPassTheSortLimit(t *testing.T) {
	for step, refused := range map[int]bool{-1: true, 0: false, 1: false} {
		file := piped("stdin", jsonLines(at(0, ""), at(step, ""), at(2*step, "")))
		file.SortLimit = 2
		if r := readWith(postfile.File.EachAsItComes, file); refused && (r.err == nil || r.posts != nil) || !refused && len(r.posts) != 3 {
			t.Errorf("step %d: got %+v", step, r)
		}
	}
}
