package timeline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"hybridseg/stream/story"
	"hybridseg/stream/timeline"
	"hybridseg/stream/trend"
)

var noon = time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)

func thing(key string, authors int) trend.Record {
	return trend.Record{ID: "id of " + key, Key: key, Name: key, Type: "person", Authors: authors}
}

func report(minute int, records ...trend.Record) trend.Report {
	end := noon.Add(time.Duration(minute) * time.Minute)
	return trend.Report{Records: records, Summary: trend.Summary{
		WindowStart: end.Add(-5 * time.Minute), WindowEnd: end, WindowEntities: len(records), Top: records[:min(len(records), trend.SummaryTop)],
	}}
}

func stored(t *testing.T, limit int, r trend.Report) *timeline.Window {
	t.Helper()
	packed, err := timeline.Pack(r, 1, limit)
	if err != nil || len(packed) > limit {
		t.Fatalf("packed in %d bytes of %d: %v", len(packed), limit, err)
	}
	w, err := timeline.Unpack(packed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// crowd returns things with random keys, and up to 20 authors each.
func crowd(n int) (records []trend.Record) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		records = append(records, thing(fmt.Sprintf("%x", random.Uint64()), 1+random.IntN(20)))
	}
	return records
}

func TestTrails(t *testing.T) {
	quill, renamed, city := thing("quill", 50), thing("dara quill", 50), thing("quill", 9)
	renamed.Aliases, city.ID, city.Type = []string{"quill"}, "a city", "location"
	warming := report(0, quill)
	warming.Summary.Warming = true
	for name, c := range map[string]struct {
		windows []trend.Report
		want    string
	}{
		"a stream's first":       {[]trend.Report{warming}, "[0 0 0 50] new 50"},
		"a reader's first":       {[]trend.Report{report(0, quill)}, "[0 0 0 50] unknown 0"},
		"from below the top":     {[]trend.Report{report(0, append(crowd(5000), thing("quill", 70))...), report(1, quill)}, "[0 0 70 50] exactly -20"},
		"from too few to keep":   {[]trend.Report{report(0, append(crowd(5000), thing("quill", 2))...), report(1, quill)}, "[0 0 0 50] at_least 32"},
		"from nothing":           {[]trend.Report{report(0, crowd(300)...), report(1, quill)}, "[0 0 0 50] new 50"},
		"after a silence":        {[]trend.Report{report(0, thing("quill", 7)), report(1, thing("quill", 8)), report(3, quill)}, "[7 8 0 50] new 50"},
		"under a fuller name":    {[]trend.Report{report(0, thing("quill", 7)), report(1, renamed)}, "[0 0 7 50] exactly 43"},
		"beside another's alias": {[]trend.Report{report(0, city), report(1, renamed)}, "[0 0 0 50] new 50"},
	} {
		var past timeline.Timeline
		for _, r := range c.windows {
			past = append(past, stored(t, timeline.MaxBytes, r))
		}
		trail := past.Trail(new(timeline.ThingOf(&c.windows[len(past)-1].Records[0])))
		if got := fmt.Sprint(trail.Authors[8:], " ", trail.Change, " ", trail.Gain); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAWindowIsCutToAnyLimitAndSaysWhatItLacks(t *testing.T) {
	whole := report(0, crowd(3000)...)
	for i := range story.MaxStories {
		whole.Summary.Stories = append(whole.Summary.Stories, story.Story{ID: whole.Records[i].Key, Title: whole.Records[i+100].Key})
	}
	for _, limit := range []int{timeline.MaxBytes, 8000, 1900} {
		w := stored(t, limit, whole)
		summary, err := w.Summary()
		if err != nil || len(summary.Stories) == 0 || summary.Top[0].Key != whole.Records[0].Key {
			t.Fatalf("in %d bytes it lost its first story or thing: %v", limit, err)
		}
		for _, r := range whole.Records {
			if w.ByID(r.ID) == nil && r.Authors > w.Unlisted {
				t.Fatalf("in %d bytes a thing of %d authors is lost, but none is said to have over %d", limit, r.Authors, w.Unlisted)
			}
		}
	}
}

func TestASensitiveNameIsNotKept(t *testing.T) {
	r := report(0, thing("quill", 3), thing("filth", 90))
	r.Records[1].Sensitive, r.Summary.Top = true, r.Records[:1]
	w := stored(t, timeline.MaxBytes, r)
	summary, err := w.Summary()
	if found, _ := (timeline.Timeline{w}).Search("filth"); err != nil || len(found) > 0 || len(summary.Top) != 1 || w.Unlisted > 0 {
		t.Errorf("found %v, with the records %v (%v)", found, summary.Top, err)
	}
}

func TestADamagedWindowIsRefused(t *testing.T) {
	packed, _ := timeline.Pack(report(0, thing("quill", 3)), 1, timeline.MaxBytes)
	for cut := range packed {
		if _, err := timeline.Unpack(packed[:cut], nil); err == nil {
			t.Fatalf("its first %d bytes were read", cut)
		}
	}
}

func TestADayIsKeptInBoundedSpace(t *testing.T) {
	for slide, want := range map[time.Duration]struct {
		windows int
		span    time.Duration
	}{
		10 * time.Second: {timeline.MostWindows, 24 * time.Hour},
		time.Minute:      {1441, 24 * time.Hour},
		time.Hour:        {60, 59 * time.Hour},
	} {
		var ends []time.Time
		for now := noon; now.Sub(noon) <= max(25*time.Hour, 100*slide); now = now.Add(slide) {
			ends = append(ends, now)
			for _, gone := range timeline.Expired(ends, now, 60) {
				at, _ := slices.BinarySearchFunc(ends, gone, time.Time.Compare)
				ends = slices.Delete(ends, at, at+1)
			}
		}
		newest := ends[len(ends)-1]
		if len(ends) != want.windows || newest.Sub(ends[0]) != want.span || newest.Sub(ends[len(ends)-60]) != 59*slide {
			t.Errorf("with a slide of %s, %d windows span %s", slide, len(ends), newest.Sub(ends[0]))
		}
	}
}
