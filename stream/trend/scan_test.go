package trend_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hybridseg/stream/post"
)

func TestScanReportsEachWindowAndOneForARunOfEmptyOnes(t *testing.T) {
	engine := newEngine(t)
	engine.Windows.Slide = 2 * time.Minute
	var f feed
	for _, m := range []float64{0, 0.5, 1, 5, 600, 600, 600} {
		f.add(minute(m), "a week in Lisbon")
	}
	var got []string
	for _, report := range f.scan(t, engine) {
		s := report.Summary
		got = append(got, fmt.Sprint(s.WindowStart.Format("15:04"), "-", s.WindowEnd.Format("15:04"), " ", s.WindowPosts))
	}
	want := []string{
		"11:56-12:01 2", "11:58-12:03 3", "12:00-12:05 3", "12:02-12:07 1", "12:04-12:09 1", "12:06-12:11 0",
		"21:56-22:01 3", "21:58-22:03 3", "22:00-22:05 3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestScanRejectsStraysAndLatePosts(t *testing.T) {
	var f feed
	f.talk("Lisbon", 0, 5, 10)
	f.add(noon.AddDate(1, 0, 0), "next year in Berlin").ID = "stray"
	f.talk("Lisbon", 5, 5, 10)
	f.add(noon, "long ago in Berlin").ID = "old"
	var rejected []string
	posts := 0
	for count := range newEngine(t).Scan(slices.Values(f.posts), func(p post.Post, reason string) { rejected = append(rejected, p.ID+" "+reason) }) {
		posts += count.Posts
	}
	if want := []string{"stray future", "old late"}; !slices.Equal(rejected, want) || posts != 5*20 {
		t.Errorf("rejected %q and counted %d, want %q and 20 posts in 5 windows each", rejected, posts, want)
	}
}

func TestScanOfAnEndlessStreamReportsAsItGoes(t *testing.T) {
	endless := func(yield func(post.Post) bool) {
		for at := noon; yield(post.Post{Time: at, Text: "a week in Lisbon"}); at = at.Add(time.Second) {
		}
	}
	for count := range newEngine(t).Scan(endless, nil) {
		if count.Posts != 60 {
			t.Errorf("the first window has %d posts, want 60", count.Posts)
		}
		break
	}
}

func TestEachPostHasOneMentionsRecord(t *testing.T) {
	for _, slide := range []time.Duration{time.Minute, 2 * time.Minute, 5 * time.Minute} {
		engine := newEngine(t)
		engine.Windows.Slide = slide
		var f feed
		for i := range 40 {
			f.add(minute(float64(i)/3), "🎉 a café in Lisbon, then off to Berlin")
		}
		f.add(minute(14), "nothing to see")
		var want []string
		for _, p := range f.posts {
			want = append(want, p.ID+" [Lisbon 12 18 lisbon Berlin 32 38 berlin]")
		}
		want[40] = "p40 []"
		f.posts = append(f.posts, f.posts[:10]...)

		var got []string
		for count := range engine.Scan(slices.Values(f.sorted()), nil) {
			for r := range count.PostRecords() {
				mentions := []any{}
				for _, m := range r.Entities {
					mentions = append(mentions, m.Text, m.Start, m.End, m.Key)
				}
				got = append(got, fmt.Sprint(r.ID, " ", mentions))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("slide %v:\ngot  %q\nwant %q", slide, got, want)
		}
	}
}
