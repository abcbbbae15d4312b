package trend_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

var noon = time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)

func minute(m float64) time.Time { return noon.Add(time.Duration(m * float64(time.Minute))) }

// newEngine lists the tests' made-up names, so that their results do not hang on the model.
func newEngine(t testing.TB, works ...string) *trend.Engine {
	names := []ner.Name{{Name: "Zentrovia", Type: ner.Product}, {Name: "Verrin", Type: ner.Location}}
	for _, work := range works {
		names = append(names, ner.Name{Name: work, Type: ner.Work})
	}
	pipeline, err := ner.New(ner.Config{Names: names})
	if err != nil {
		t.Fatal(err)
	}
	return &trend.Engine{Pipeline: pipeline, Windows: trend.Windows{Length: 5 * time.Minute, Slide: time.Minute}}
}

// A feed builds a stream in which every post has its own id and, unless told, its own author.
type feed struct{ posts []post.Post }

func (f *feed) add(at time.Time, text string) *post.Post {
	n := len(f.posts)
	f.posts = append(f.posts, post.Post{ID: fmt.Sprint("p", n), Author: fmt.Sprint("a", n), Time: at, Text: text})
	return &f.posts[n]
}

// talk adds posts about a place, spread evenly over some minutes, in differing words.
func (f *feed) talk(place string, from, minutes float64, posts int) {
	words := []string{"sleep", "work", "eat", "walk", "sing", "swim", "read", "cook", "dance", "shop", "rest", "run"}
	for i := range posts {
		random := rand.New(rand.NewPCG(uint64(len(f.posts)), 0))
		word := func() string { return words[random.IntN(len(words))] }
		f.add(minute(from+minutes*float64(i)/float64(posts)),
			fmt.Sprintf("we %s, %s, %s and %s in %s to %s, %s, %s and %s",
				word(), word(), word(), word(), place, word(), word(), word(), word()))
	}
}

func (f *feed) sorted() []post.Post {
	return slices.SortedStableFunc(slices.Values(f.posts), func(a, b post.Post) int { return a.Time.Compare(b.Time) })
}

func (f *feed) scan(t testing.TB, e *trend.Engine) []trend.Report {
	var reports []trend.Report
	for _, report := range scan.Windows(e, trend.DefaultGrace, slices.Values(f.sorted()), func(p post.Post, reason string) { t.Errorf("%s is %s", p.ID, reason) }) {
		reports = append(reports, report)
	}
	return reports
}

func (f *feed) analysed(e *trend.Engine) []*trend.Post {
	posts := make([]*trend.Post, len(f.posts))
	for i, p := range f.posts {
		posts[i] = new(e.Analyze(p))
	}
	return posts
}

// atNoon reports the window that starts at noon, with no past.
func (f *feed) atNoon(e *trend.Engine) trend.Report {
	return count(e, e.Windows.Last(noon), f.analysed(e), &trend.Memory{}).Report(true)
}

// judge judges the cohorts of one window, as a consumer that has none of them yet does.
func judge(e *trend.Engine, window int64, posts []*trend.Post, memory *trend.Memory) (all []*trend.Judged) {
	cohorts := map[trend.Cohort][]*trend.Post{}
	for _, p := range posts {
		if cohort := e.Windows.CohortOf(p.Time, p.Joins); cohort.From <= window && window <= cohort.Pane {
			cohorts[cohort] = append(cohorts[cohort], p)
		}
	}
	j := trend.Judge{Engine: e, Context: &trend.Context{}, Gone: &post.Retractions{}, Muted: e.Mute.Current()}
	for _, cohort := range slices.SortedFunc(maps.Keys(cohorts), trend.Cohort.Compare) {
		j.Context.MoveTo(e, cohort.From, all, memory)
		all = append(all, j.Cohort(cohort, cohorts[cohort]))
	}
	return all
}

func count(e *trend.Engine, window int64, posts []*trend.Post, memory *trend.Memory) *trend.Count {
	return e.Count(window, judge(e, window, posts, memory), &post.Retractions{}, memory)
}

func ending(t testing.TB, reports []trend.Report, end float64) trend.Report {
	t.Helper()
	i := slices.IndexFunc(reports, func(r trend.Report) bool { return r.Summary.WindowEnd.Equal(minute(end)) })
	if i < 0 {
		t.Fatalf("no window ends at minute %v", end)
	}
	return reports[i]
}

func keys(report trend.Report) []string {
	var keys []string
	for _, r := range report.Records {
		keys = append(keys, r.Key)
	}
	return keys
}

func record(t testing.TB, report trend.Report, key string) trend.Record {
	t.Helper()
	i := slices.Index(keys(report), key)
	if i < 0 {
		t.Fatalf("%q is not among %q", key, keys(report))
	}
	return report.Records[i]
}
