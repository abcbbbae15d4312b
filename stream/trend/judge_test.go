package trend_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"hybridseg/ner"
	"hybridseg/stream/post"
	"hybridseg/stream/trend"
)

func TestNamesAreMergedAndCountedAcrossPanes(t *testing.T) {
	var f feed
	for m := range 5 {
		f.talk("Lisbon", float64(m), 1, 30)
		f.add(minute(float64(m)+0.5), "RT @news: Dara Quillon has landed in Madrid").Repost = true
	}
	f.add(minute(4.5), "I have always said that Quillon is a great player")
	report := f.atNoon(newEngine(t))
	if r := record(t, report, "dara quillon"); r.Posts != 6 || r.Reposts != 5 || !slices.Equal(r.Aliases, []string{"quillon"}) {
		t.Errorf("got %+v, want five reposts and the post with the surname", r)
	}
	if r := record(t, report, "lisbon"); r.Posts != 150 {
		t.Errorf("Lisbon is in %d posts", r.Posts)
	}
}

func TestAPaneLearnsFromTheEarlierPanesOfItsWindowAtAnyRate(t *testing.T) {
	mentionsOf := func(at float64, others int) int {
		var f feed
		f.talk("Harbour", 0, 1, 40)
		f.talk("Lisbon", at, 1, others)
		f.add(minute(at), "wow what a day, harbour again")
		report := ending(t, f.scan(t, newEngine(t)), at+1)
		if at := slices.Index(keys(report), "harbour"); at >= 0 {
			return report.Records[at].Posts % 40
		}
		return 0
	}
	for _, others := range []int{0, 5000} {
		if within, after := mentionsOf(4, others), mentionsOf(5, others); within != 1 || after != 0 {
			t.Errorf("among %d others: found %d times while the window has the name, and %d afterwards", others, within, after)
		}
	}
}

func TestABusyCohortIsDealtEvenlyHoweverItIsWorded(t *testing.T) {
	engine := newEngine(t)
	analysis := engine.Pipeline.Analyze("everybody in Lisbon says the very same thing", "en")
	posts, inShare := make([]*trend.Post, 3*ner.PartPosts), map[int]int{}
	for i := range posts {
		posts[i] = &trend.Post{ID: fmt.Sprint(1e18 + 4096*i), Time: noon, Joins: engine.Windows.First(noon), Analysis: analysis}
	}
	shares := trend.Shares(slices.Concat(posts, posts))
	for _, p := range posts {
		inShare[p.Slot()%shares]++
	}
	for share := range 4 {
		if shares != 4 || inShare[share] < len(posts)/5 {
			t.Fatalf("%d shares, with %v posts", shares, inShare)
		}
	}
	if r := record(t, count(engine, engine.Windows.First(noon), posts, &trend.Memory{}).Report(true), "lisbon"); r.Posts != len(posts) {
		t.Errorf("Lisbon is in %d of %d posts", r.Posts, len(posts))
	}
}

func TestStoredPartsCountAsFreshOnesDo(t *testing.T) {
	engine, f := newEngine(t), &feed{}
	for _, place := range []string{"Lisbon", "Verrin with Dara Quillon", "#NewZealand for a hat trick", "Berlin with Quillon"} {
		f.talk(place, 0, 5, 20)
	}
	f.posts[3].Lang, f.posts[4].Repost, f.posts[5].Sensitive, f.posts[6].LocalID, f.posts[7].ID = "en-GB", true, true, "local", ""
	window, posts := engine.Windows.Last(noon), f.analysed(engine)
	var gone post.Retractions
	gone.Add(post.Post{Retracts: post.OnePost, LocalID: "local"})
	outcome := func(cohorts []*trend.Judged) []any {
		var memory trend.Memory
		c := engine.Count(window, cohorts, &gone, &memory)
		memory.Advance(c)
		return []any{c.Report(true), c.Outcome, slices.Collect(c.PostRecords(posts)), marshal(t, &memory)}
	}
	fresh := judge(engine, window, posts, &trend.Memory{})
	var restored []*trend.Judged
	for _, j := range fresh {
		data, err := j.Parts[0].AppendBinary(nil)
		if err != nil {
			t.Fatal(err)
		}
		part, err := engine.RestorePart(data)
		if err != nil {
			t.Fatal(err)
		}
		restored = append(restored, engine.Join(j.Cohort, []*trend.Part{part}))
		for cut := 0; cut < len(data); cut += 97 {
			if _, err := engine.RestorePart(data[:cut]); err == nil {
				t.Fatalf("the first %d of %d bytes were accepted", cut, len(data))
			}
		}
	}
	if got, want := outcome(restored), outcome(fresh); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestADeleteTakesAPostsSpellingsFromAJudgedPane(t *testing.T) {
	var f feed
	f.talk("Berlin with Quillon", 0, 1, 6)
	f.talk("Lisbon", 0, 6, 60)
	deleted := *f.add(minute(0.5), "I flew to Madrid with Dara Quillon last week")
	f.posts = append(f.posts, post.Post{Retracts: post.OnePost, ID: deleted.ID, Time: minute(2.5)})
	reports := f.scan(t, newEngine(t))
	if before := keys(ending(t, reports, 1)); !slices.Contains(before, "madrid") {
		t.Fatalf("got %q before the delete", before)
	}
	after := ending(t, reports, 4)
	for _, r := range after.Records {
		if r.Key == "madrid" || slices.Contains(r.SampleIDs, deleted.ID) || slices.Contains(r.Related, "madrid") {
			t.Errorf("got %+v after the delete", r)
		}
	}
}

// A rebuilt consumer has only the memory and the posts of open windows.
func TestOpenPanesAreJudgedAgainAlikeFromTheMemory(t *testing.T) {
	for _, slide := range []time.Duration{time.Minute, 2 * time.Minute, 5 * time.Minute} {
		engine := newEngine(t)
		engine.Windows.Slide = slide
		var f feed
		for _, from := range []float64{0, 40, 400} {
			f.talk("London", from, 20, 60)
			f.talk("Lisbon with Dara Quillon", from+12, 1, 12)
			f.talk("Berlin with quillon", from+10, 8, 8)
		}
		want := map[time.Time]trend.Report{}
		for _, report := range f.scan(t, engine) {
			want[report.Summary.WindowEnd] = report
		}
		posts := f.analysed(engine)
		var stored []byte
		for window := engine.Windows.First(noon); window <= engine.Windows.Last(minute(419.9)); window++ {
			var memory trend.Memory
			if err := memory.UnmarshalBinary(stored); err != nil {
				t.Fatal(err)
			}
			count(engine, window, posts, &memory).Report(false)
			c := count(engine, window, posts, &memory)
			if got := c.Report(true); c.Posts > 0 && !reflect.DeepEqual(got, want[c.End]) {
				t.Fatalf("slide %v:\ngot  %+v\nwant %+v", slide, got, want[c.End])
			}
			memory.Advance(c)
			memory.Advance(c)
			stored = marshal(t, &memory)
		}
	}
}
