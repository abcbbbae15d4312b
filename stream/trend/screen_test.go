package trend_test

import (
	"fmt"
	"slices"
	"testing"

	"hybridseg/stream/trend"
)

func TestMarkedPostsGiveNoVoiceAndNoSample(t *testing.T) {
	var f feed
	f.talk("Lisbon", 0, 1, 2)
	f.talk("Lisbon", 1, 1, 20)
	f.talk("Tokyo", 1, 1, 20)
	for i := range f.posts[2:] {
		f.posts[2+i].Sensitive = true
	}
	engine := newEngine(t)
	report := f.atNoon(engine)
	if r := record(t, report, "lisbon"); r.Authors != 22 || r.Voices != 2 || r.Sensitive || !slices.Equal(r.SampleIDs, []string{"p1", "p0"}) {
		t.Errorf("got %+v, want the voices and samples of two of its 22 authors", r)
	}
	if r := record(t, report, "tokyo"); r.Voices != 0 || !r.Sensitive || len(r.SampleIDs) > 0 || len(report.Summary.Top) != 1 {
		t.Errorf("got %+v, want it silent and not in the top", r)
	}
	engine.Unfiltered = true
	if r := record(t, f.atNoon(engine), "tokyo"); r.Voices != 20 || r.Sensitive || len(r.SampleIDs) != 3 {
		t.Errorf("unfiltered, got %+v", r)
	}
}

func TestAnUnfitNameKeepsItsRecordAndIsShownNowhere(t *testing.T) {
	var f feed
	f.talk("Lisbon and Pornhub", 0, 1, 30)
	f.talk("Lisbon", 0, 1, 30)
	f.talk("Tokyo", 0, 1, 1)
	engine := newEngine(t)
	report := f.atNoon(engine)
	if r := record(t, report, "pornhub"); !r.Sensitive || r.Score != 0 || r.Rank != 3 || r.Authors != 30 || !r.TrendingSince.IsZero() {
		t.Errorf("got %+v, want it sensitive, unscored and last", r)
	}
	var assembler trend.Assembler
	var assembled trend.Summary
	for _, r := range report.Records {
		assembled, _ = assembler.Add(r, 1)
	}
	for _, top := range [][]trend.Record{report.Summary.Top, assembled.Top} {
		if len(top) != 2 || top[0].Voices != 60 || len(top[0].Related) > 0 {
			t.Errorf("got %+v, want Lisbon with all its voices and nothing related, and Tokyo", top)
		}
	}
	engine.Unfiltered = true
	if top := f.atNoon(engine).Summary.Top; len(top) != 3 || top[1].Key != "pornhub" || top[1].Score < 10 || len(top[0].Related) != 1 {
		t.Errorf("unfiltered, got %+v", top)
	}
}

func TestAPostsRecordSaysWhatIsSensitive(t *testing.T) {
	var f feed
	f.add(noon, "we read about Pornhub in Lisbon").Sensitive = true
	engine := newEngine(t)
	posts := f.analysed(engine)
	r := slices.Collect(count(engine, engine.Windows.Last(noon), posts, &trend.Memory{}).PostRecords(posts))[0]
	if !r.Sensitive || len(r.Entities) != 2 || !r.Entities[0].Sensitive || r.Entities[1].Sensitive {
		t.Errorf("got %+v, want the post and its first name marked", r)
	}
}

func TestAListOfNamesGivesEachAFraction(t *testing.T) {
	var f feed
	f.add(noon, "we flew to Lisbon, Berlin, Tokyo and Paris")
	f.add(noon, "cheap watches #Dubai #Madrid #Amsterdam #Toronto #Chicago #Miami #London #Singapore #Sydney #Oslo #Rome #Vienna")
	report := f.atNoon(newEngine(t))
	if few, dozen := record(t, report, "lisbon").Voices, record(t, report, "madrid").Voices; few != 1 || dozen != 0.01 {
		t.Errorf("one of four has %v voices and one of twelve %v, want 1 and 0.01", few, dozen)
	}
}

func TestALongNameIsNoTemplate(t *testing.T) {
	const title = "The Last Ferry to Port Verrin Bay"
	var f feed
	for i := range 20 {
		f.add(noon, fmt.Sprint(anyWords[i], " ", title, " ", anyWords[i+20]))
	}
	engine := newEngine(t, title)
	if r := record(t, f.atNoon(engine), "the last ferry to port verrin bay"); r.Voices != 20 {
		t.Errorf("got %+v, want 20 voices", r)
	}
}

func TestPeopleWithFewWordsBetweenThemAreNoTemplate(t *testing.T) {
	engine := newEngine(t)
	var past feed
	for people := 3; people < 60; people++ {
		past.talk("Lisbon", 0, 1, people) // each time in other words
		f := feed{past.posts[len(past.posts)-people:]}
		if r := record(t, f.atNoon(engine), "lisbon"); r.Voices != float64(people) {
			t.Errorf("%d people have %v voices", people, r.Voices)
		}
	}
}
