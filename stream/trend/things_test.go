package trend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/lists"
	"hybridseg/stream/trend"
)

func TestAnEstablishedNameIsFoundInLowerCaseAnHourLater(t *testing.T) {
	later := []string{
		"ok so %s is actually kind of good", "anyone else still thinking about %s", "cant believe i missed %s lol", "my dad just asked me what %s is",
		"%s again? give it a rest", "not me reading about %s at work", "so tired of hearing about %s tbh", "why is %s all over my feed",
		"honestly %s deserved better", "i blame %s for all of this",
	}
	found := func(name string, accounts int) int {
		var f feed
		f.talk(name, 0, 3, 60)
		for i := range f.posts {
			f.posts[i].Author = fmt.Sprint("early", i%accounts)
		}
		f.talk("London", 0, 70, 140)
		for i, text := range later { // each alone in its window
			f.add(minute(65+6*float64(i)), fmt.Sprintf(text, strings.ToLower(name)))
		}
		count := 0
		for _, report := range f.scan(t, newEngine(t)) {
			if end := report.Summary.WindowEnd.Sub(minute(66)).Minutes(); end >= 0 && int(end)%6 == 0 && slices.Contains(keys(report), strings.ToLower(name)) {
				count++
			}
		}
		return count
	}
	for _, name := range []string{"Blorvex", "Snerkle", "Glimmer Zonk"} {
		if taught, flooded := found(name, 60), found(name, 3); taught != len(later) || flooded == len(later) {
			t.Errorf("%s: found %d of %d after a burst, and %d after a flood from three accounts", name, taught, len(later), flooded)
		}
	}
}

func TestAnAliasThatDropsOutLeavesItsHistory(t *testing.T) {
	var f feed
	f.talk("London", 0, 45, 450)
	f.talk("Berlin with Dara Quillon", 0, 45, 90)
	f.talk("Berlin with Quillon", 0, 30, 600)
	f.talk("Berlin with Dara Quillon", 30, 15, 300)
	reports := f.scan(t, newEngine(t))
	before := record(t, ending(t, reports, 29), "dara quillon")
	for end := 30.0; end <= 45; end++ {
		if r := record(t, ending(t, reports, end), "dara quillon"); r.ID != before.ID || r.Expected < 0.9*before.Expected || !r.TrendingSince.IsZero() {
			t.Fatalf("%+v became %+v", before, r)
		}
	}
}

func TestTrendingSinceStaysAtTheStartOfABurst(t *testing.T) {
	var f feed
	f.talk("London", 0, 40, 400)
	f.talk("Zentrovia", 30, 3, 90)
	reports := f.scan(t, newEngine(t))
	for end := 31.0; end <= 34; end++ {
		report := ending(t, reports, end)
		if burst, steady := record(t, report, "zentrovia"), record(t, report, "london"); !burst.TrendingSince.Equal(minute(30)) || !steady.TrendingSince.IsZero() {
			t.Errorf("minute %v: since %v and %v", end, burst.TrendingSince, steady.TrendingSince)
		}
	}
}

func TestMutingAThingMutesItsOtherNamesAndPlurals(t *testing.T) {
	var f feed
	f.talk("London", 0, 20, 60)
	f.talk("Berlin with Dara Quillon", 0, 3, 30)
	f.talk("Berlin with Quillon", 0, 3, 30)
	f.talk("Berlin with Quillon", 15, 3, 30)
	f.talk("the Zentrovias", 15, 3, 30)
	engine, path := newEngine(t), filepath.Join(t.TempDir(), "mute")
	isMuted := func(r trend.Record) bool {
		return strings.Contains(r.Key, "quillon") || strings.Contains(r.Key, "zentrovia")
	}
	if left := slices.DeleteFunc(ending(t, f.scan(t, engine), 18).Records, func(r trend.Record) bool { return !isMuted(r) }); len(left) != 2 {
		t.Fatalf("with no list there are %+v", left)
	}
	err := os.WriteFile(path, []byte("Dara Quillon\nZentrovia\n"), 0o600)
	if err == nil {
		engine.Mute, err = lists.OpenMute(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, report := range f.scan(t, engine) {
		if slices.ContainsFunc(report.Records, isMuted) {
			t.Fatalf("at %v there are %q", report.Summary.WindowEnd, keys(report))
		}
	}
}

func TestABurstSoonAfterAGreaterOneTrends(t *testing.T) {
	var f feed
	f.talk("London", 0, 30, 3000)
	f.talk("Verrin", 15, 2, 600)
	f.talk("Verrin", 25, 2, 200)
	if r := record(t, ending(t, f.scan(t, newEngine(t)), 27), "verrin"); r.Rank != 1 || r.TrendingSince.IsZero() {
		t.Errorf("got %+v", r)
	}
}

func TestALoneFirstNameYieldsToAKnownThing(t *testing.T) {
	var f feed
	f.talk("London", 0, 30, 600)
	f.talk("town with Dave", 0, 30, 90)
	f.talk("Lisbon", 0, 30, 36)
	report := ending(t, f.scan(t, newEngine(t)), 30)
	if dave, lisbon := record(t, report, "dave"), record(t, report, "lisbon"); dave.Rank < lisbon.Rank {
		t.Errorf("%+v is above %+v", dave, lisbon)
	}
}
