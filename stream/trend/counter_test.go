package trend_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"hybridseg/stream/trend"
)

// busyFeed has quiet minutes before, between and after busy ones, and a story that runs through them.
func busyFeed() *feed {
	var f feed
	for m, posts := range []int{30, trend.BusyPane, trend.BusyPane + 100, 50, trend.BusyPane, trend.BusyPane, 10} {
		f.talk([]string{"Lisbon", "Berlin"}[m%2], float64(m), 1, posts)
		f.add(minute(float64(m)+0.5), "RT @news: Dara Quillon has landed in Madrid").Repost = true
	}
	return &f
}

func TestACounterGivesWhatEachWindowWouldAlone(t *testing.T) {
	engine, f := newEngine(t), busyFeed()
	f.add(minute(2.5), "this copy counts once its original has left, in Oslo").ID = f.posts[0].ID
	f.add(minute(4.2), "a late post from Vienna")
	posts := f.analysed(engine)
	counter, random := &trend.Counter{Engine: engine}, rand.New(rand.NewPCG(1, 1))
	for start := range 4 {
		window, arrived := engine.Windows.Last(minute(float64(start))), posts[:len(posts)-1]
		if start >= 2 {
			arrived = posts
		}
		got := engine.Report(counter.Count(window, arrived), &trend.Baseline{}, true)
		counter.Forget(window + 1)

		shuffled := slices.Clone(arrived)
		random.Shuffle(len(shuffled), reflect.Swapper(shuffled))
		if want := engine.Report(engine.Count(window, shuffled), &trend.Baseline{}, true); !reflect.DeepEqual(got, want) {
			t.Fatalf("from minute %d:\ngot  %+v\nwant %+v", start, got.Records, want.Records)
		}
		if found := keys(got); slices.Contains(found, "oslo") != (start == 1 || start == 2) || slices.Contains(found, "vienna") != (start >= 2) {
			t.Errorf("from minute %d: got %q", start, found)
		}
	}
}

func TestNamesAreMergedAndCountedAcrossBusyPanes(t *testing.T) {
	engine, f := newEngine(t), busyFeed()
	f.add(minute(4.5), "I have always said that Quillon is a great player")
	report := f.atNoon(engine)
	if r := record(t, report, "dara quillon"); r.Posts != 6 || r.Reposts != 5 || !slices.Equal(r.Aliases, []string{"quillon"}) {
		t.Errorf("got %+v, want five reposts and the post with the surname", r)
	}
	if r := record(t, report, "lisbon"); r.Posts != 2*trend.BusyPane+130 {
		t.Errorf("Lisbon is in %d posts", r.Posts)
	}
}

func TestOnlyABusyPaneIsRecognisedWithoutTheOthers(t *testing.T) {
	const text = "wow what a day, plover again"
	mentionsAmong := func(ownPane, others int) []trend.Mention {
		var f feed
		f.add(noon, text)
		f.talk("Lisbon", 0.5, 0.5, ownPane-1)
		f.talk("Plover", 1, 1, others)
		engine := newEngine(t)
		records := slices.Collect(engine.Count(engine.Windows.Last(noon), f.analysed(engine)).PostRecords())
		return records[0].Entities
	}
	alone := mentionsAmong(1, 0)
	for _, c := range []struct {
		ownPane, others int
		learns          bool
	}{
		{1, trend.BusyPane, true},
		{trend.BusyPane, 100, true},
		{trend.BusyPane - 1, trend.BusyPane, true},
		{trend.BusyPane, trend.BusyPane, false},
	} {
		if got := mentionsAmong(c.ownPane, c.others); slices.Equal(got, alone) == c.learns {
			t.Errorf("%+v: got %+v, and %+v alone", c, got, alone)
		}
	}
}
