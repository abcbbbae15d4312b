package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/demo"
	"hybridseg/stream/post"
	"hybridseg/stream/story"
	"hybridseg/stream/trend"
)

func TestDemoGivesTheRecordsOfScan(t *testing.T) {
	var lines []byte
	posts := demo.Posts()[1000:2500]
	stray := posts[0]
	stray.ID, stray.Time = "stray", stray.Time.AddDate(1, 0, 0)
	for _, p := range slices.Backward(slices.Concat(posts, posts[:50], []post.Post{stray})) {
		lines = append(post.AppendRecord(lines, p), '\n')
	}
	file := inputFile(t, "posts.jsonl", string(lines)+"{broken\n")
	for _, flags := range [][]string{
		{"--json"},
		{"--json", "--window=3m", "--slide=40s", "--top=4", "--min-authors=2", "--mute", inputFile(t, "mute", "London")},
		{},
		{"--stories", "--json"},
		{"--stories", "--window=3m", "--slide=40s", "--min-score=20"},
	} {
		want := invoke(t, "", append([]string{"scan", file}, flags...)...).expect(t, 0).out
		got := invoke(t, "", append([]string{"demo", file}, flags...)...).expect(t, 0, "1551 posts read").out
		if got != want || want == "" {
			t.Errorf("%q: demo printed %d bytes and scan %d, which differ", flags, len(got), len(want))
		}
	}
}

func TestDemoTakesBackWhatScanDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	posts := demo.Posts()[1000:2000]
	var lines, undeleted []byte
	for i, p := range posts {
		lines = append(post.AppendRecord(lines, p), '\n')
		undeleted = append(post.AppendRecord(undeleted, p), '\n')
		if i%5 != 0 {
			continue
		}
		target := posts[min(max(i+20-random.IntN(300), 0), len(posts)-1)] // a few are yet to come
		r := post.Post{Retracts: post.OnePost, ID: target.ID}
		if i%25 == 0 {
			r = post.Post{Retracts: post.Account, Author: target.Author}
		}
		r.Time = []time.Time{{}, p.Time, p.Time.Add(2 * time.Second), p.Time.Add(-3 * time.Hour)}[random.IntN(4)]
		lines = append(post.AppendRecord(lines, r), '\n')
	}
	for _, grace := range []string{"--grace=15s", "--grace=6m"} {
		want := invoke(t, string(lines), "scan", "--json", grace, "-").expect(t, 0, "200 skipped").out
		got := invoke(t, string(lines), "demo", "--json", grace, "-").expect(t, 0).out
		if got != want || want == invoke(t, string(undeleted), "scan", "--json", "-").out {
			t.Errorf("%s: demo printed %d bytes and scan %d, which differ or show no delete", grace, len(got), len(want))
		}
	}
}

func TestTheInventedStreamShowsWhatItClaims(t *testing.T) {
	result := invoke(t, "", "demo", "--json").expect(t, 0, "invented", demo.Newcomer+" is in no lexicon")
	var tagger, window int
	_, lesson, _ := strings.Cut(result.err, "The tagger alone")
	if _, err := fmt.Sscanf(lesson, " finds %d of them; learning from the window finds %d.", &tagger, &window); err != nil || window <= tagger {
		t.Errorf("the window taught nothing: %s", result.err)
	}
	var leaders []string
	for _, r := range parseLines[trend.Record](t, result.out) {
		if r.Rank == 1 && r.Score > 5 && !r.Warming {
			leaders = append(leaders, r.Name)
		}
		if r.Rank <= 3 && (r.Key == "zentrovia" || r.Key == "barnaby flitch") {
			t.Errorf("a campaign reached the top: %+v", r)
		}
	}
	leaders = slices.Compact(leaders)
	if len(leaders) < 3 || leaders[0] != demo.Newcomer || !slices.Contains(leaders[1:], demo.Newcomer) || slices.Contains(leaders, "London") {
		t.Errorf("the leaders are %q; want the newcomer twice, and never London", leaders)
	}
}

func TestTheInventedStreamHasItsStories(t *testing.T) {
	var titles []string
	for _, s := range parseLines[story.Story](t, invoke(t, "", "demo", "--stories", "--json").expect(t, 0, "an advert for Zentrovia").out) {
		if s.Status == story.New {
			titles = append(titles, s.Title)
		}
	}
	want := []string{demo.Newcomer, "Meteor", "Port Verrin", "Oskar Thrane", "Halvex Motors", demo.Newcomer, "#savethenightbus"}
	if !slices.EqualFunc(titles, want, strings.Contains) {
		t.Errorf("the new stories are %q, want one each for %q", titles, want)
	}
}

func TestDemoFailures(t *testing.T) {
	invoke(t, "", "demo", "no-such-file.jsonl").expect(t, 1, "no-such-file.jsonl")
	invoke(t, "", "demo", "--speed=-1").expect(t, 2, "--speed")
	invoke(t, "", "demo", "--slide=1h").expect(t, 2, "longer than the window")
	invoke(t, "", "demo", "--lang=english").expect(t, 2, "not a language code")
	invoke(t, "", "demo", "--names", inputFile(t, "names.csv", "Acme,shop")).expect(t, 1, "line 1", "not a type")
}
