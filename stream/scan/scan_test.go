package scan_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

var noon = time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)

func second(s int) time.Time { return noon.Add(time.Duration(s) * time.Second) }

func newEngine(t *testing.T) *trend.Engine {
	pipeline, err := ner.New(ner.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: 5 * time.Minute, Slide: time.Minute}}
}

// postsAt returns a post for each of some seconds after noon, which is also its id and its author.
func postsAt(seconds ...int) (posts []post.Post) {
	for _, s := range seconds {
		posts = append(posts, post.Post{ID: fmt.Sprint(s), Author: fmt.Sprint(s), Time: second(s), Text: "a week in Lisbon"})
	}
	return posts
}

// sizes returns the number of posts in each window, by its end.
func sizes(t *testing.T, e *trend.Engine, grace time.Duration, posts []post.Post) (ends []string, counts []int) {
	for count := range scan.Windows(e, grace, slices.Values(posts), func(p post.Post, reason string) { t.Errorf("%s is %s", p.ID, reason) }) {
		ends, counts = append(ends, count.End.Format("15:04")), append(counts, count.Posts)
	}
	return ends, counts
}

func TestEachWindowIsReportedAndOneForARunOfEmptyOnes(t *testing.T) {
	engine := newEngine(t)
	engine.Windows.Slide = 2 * time.Minute
	got := fmt.Sprint(sizes(t, engine, trend.DefaultGrace, postsAt(0, 30, 60, 300, 36000, 36001, 36002)))
	if want := "[12:01 12:03 12:05 12:07 12:09 12:11 22:01 22:03 22:05] [2 3 3 1 1 0 3 3 3]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestStraysAndLatePostsAreRejected(t *testing.T) {
	const year = 365 * 24 * 60 * 60
	var rejected []string
	reject := func(p post.Post, reason string) { rejected = append(rejected, p.ID+" "+reason) }
	counted := 0
	for count := range scan.Windows(newEngine(t), 0, slices.Values(postsAt(0, 10, 20, 30, year, 40, 50, 60, 70, 1)), reject) {
		counted += count.Posts
	}
	if want := []string{fmt.Sprint(year, " future"), "1 late"}; !slices.Equal(rejected, want) || counted != 5*8 {
		t.Errorf("rejected %q and counted %d, want %q and 8 posts in 5 windows each", rejected, counted, want)
	}
}

func TestAnEndlessStreamIsReportedAsItGoes(t *testing.T) {
	endless := func(yield func(post.Post) bool) {
		for s := 0; yield(postsAt(s)[0]); s++ {
		}
	}
	for count := range scan.Windows(newEngine(t), trend.DefaultGrace, endless, nil) {
		if count.Posts != 60 {
			t.Errorf("the first window has %d posts, want 60", count.Posts)
		}
		break
	}
}

func TestARetractionTakesItsPostFromTheWindowsThatItReaches(t *testing.T) {
	engine := newEngine(t)
	var posts []post.Post
	for s := range 600 { // enough for several batches
		posts = append(posts, postsAt(s)...)
	}
	posts[250].LocalID = "local" // in the windows that end from 12:05 to 12:09
	ends, whole := sizes(t, engine, 0, posts)
	deleted := func(s int) post.Post { return post.Post{Retracts: post.OnePost, ID: "250", Time: second(s)} }
	const all = "[12:05 12:06 12:07 12:08 12:09]"
	for name, test := range map[string]struct {
		retraction post.Post
		grace      time.Duration
		from       string
	}{
		"at once":                  {deleted(252), 0, all},
		"before its post":          {deleted(0), 0, all},
		"within the grace":         {deleted(376), 15 * time.Second, "[12:06 12:07 12:08 12:09]"},
		"once three posts pass it": {deleted(377), 15 * time.Second, "[12:07 12:08 12:09]"},
		"with a long grace":        {deleted(599), 5 * time.Minute, all},
		"after its last window":    {deleted(560), 15 * time.Second, "[]"},
		"dated after every post":   {deleted(1e8), 0, "[]"},
		"by a local id":            {post.Post{Retracts: post.OnePost, LocalID: "local", Time: second(252)}, 0, all},
		"by its account":           {post.Post{Retracts: post.Account, Author: "250", Time: second(252)}, 0, all},
		"by an account since back": {post.Post{Retracts: post.Account, Author: "250", Time: second(249)}, 0, "[]"},
	} {
		at := min(int(test.retraction.Time.Sub(noon).Seconds()), 599)
		_, left := sizes(t, engine, test.grace, slices.Insert(slices.Clone(posts), at+1, test.retraction))
		var from []string
		for i, end := range ends {
			if left[i] != whole[i] {
				from = append(from, end)
			}
		}
		if fmt.Sprint(from) != test.from || len(left) != len(whole) {
			t.Errorf("%s: taken from %v of %d windows, want %s of %d", name, from, len(left), test.from, len(whole))
		}
	}
}
