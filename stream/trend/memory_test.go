package trend_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/trend"
)

func marshal(t testing.TB, b *trend.Memory) []byte {
	data, err := b.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWarmingLastsTwoWindowsAndReturnsAfterALongSilence(t *testing.T) {
	var f feed
	for _, from := range []float64{0, 60, 50_000} {
		f.talk("London", from, 20, 60)
	}
	reports := f.scan(t, newEngine(t))
	for end, want := range map[float64]bool{1: true, 14: true, 15: false, 61: false, 50_001: true, 50_015: false} {
		report := ending(t, reports, end)
		if r := record(t, report, "london"); r.Warming != want || report.Summary.Warming != want {
			t.Errorf("minute %v: warming = %v, want %v", end, r.Warming, want)
		}
	}
	if r := record(t, ending(t, reports, 65), "london"); r.Score > 0.5 {
		t.Errorf("a pause of 40 minutes made London trend: %+v", r)
	}
}

func TestTheBaselineFollowsAChangeOfName(t *testing.T) {
	for _, names := range [][2]string{{"Merkel", "Angela Merkel"}, {"Angela Merkel", "Merkel"}} {
		var f feed
		f.talk("London", 0, 60, 300)
		f.talk("Berlin with Merkel", 0, 60, 120)
		f.talk("Berlin with "+names[0], 0, 30, 300)
		f.talk("Berlin with "+names[1], 30, 30, 300)
		for _, report := range f.scan(t, newEngine(t))[20:55] {
			i := slices.IndexFunc(report.Records, func(r trend.Record) bool { return strings.HasSuffix(r.Key, "merkel") })
			r := report.Records[i]
			if r.Authors != 60 || r.Expected < 55 || r.Expected > 65 {
				t.Fatalf("%q: want 60 authors, as expected, got %+v", names, r)
			}
			if r.WindowEnd.After(minute(31)) && !slices.Equal(slices.Sorted(slices.Values(append(r.Aliases, r.Key))), []string{"angela merkel", "merkel"}) {
				t.Fatalf("%q: want both names, got %+v", names, r)
			}
		}
	}
}

func TestTwoPeopleWithOneSurnameHaveTheirOwnBaselines(t *testing.T) {
	var f feed
	f.talk("London", 0, 40, 200)
	f.talk("Berlin with Serena Williams", 0, 30, 300)
	f.talk("Berlin with Williams", 0, 30, 15)
	f.talk("Berlin with Robbie Williams", 36, 1, 30)
	f.talk("Berlin with Williams", 36, 1, 3)
	r := record(t, ending(t, f.scan(t, newEngine(t)), 37), "robbie williams")
	if r.Rank != 1 || r.Expected > 5 || slices.Contains(r.Aliases, "serena williams") {
		t.Errorf("got %+v", r)
	}
}

// formatOne must open in every later release. It has learned 20 voices up to noon, 10 of them
// for london and 5 for "port verrin", which went by "verrin".
const formatOne = "\x01" + "\x80\xb7\xb1\xcc\xdf\x31" + "\x80\x94\x8d\xce\xdf\x31" + "\x80\x80\x80\x80\x80\x80\x80\x9a\x40" +
	"\x02" + "\x06london\x80\x80\x80\x80\x80\x80\x80\x92\x40" + "\x0bport verrin\x80\x80\x80\x80\x80\x80\x80\x8a\x40" +
	"\x01" + "\x06verrin\x0bport verrin\x08location\x80\x94\x8d\xce\xdf\x31"

func TestFormatOneOpens(t *testing.T) {
	var baseline trend.Memory
	if err := baseline.UnmarshalBinary([]byte(formatOne)); err != nil {
		t.Fatal(err)
	}
	if err := baseline.UnmarshalBinary(marshal(t, &baseline)); err != nil {
		t.Fatal(err)
	}
	var f feed
	f.talk("London", 0, 5, 4)
	f.talk("Verrin", 0, 5, 4)
	engine := newEngine(t)
	report := count(engine, engine.Windows.Last(noon), f.analysed(engine), &baseline).Report(true)
	london, verrin := record(t, report, "london"), record(t, report, "verrin")
	if got, want := fmt.Sprint(london.Expected, verrin.Expected, verrin.Aliases, london.Warming), "5 3 [port verrin] false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDamagedAndNewerBaselinesAreRefused(t *testing.T) {
	var baseline trend.Memory
	for cut := 1; cut < len(formatOne); cut++ {
		if baseline.UnmarshalBinary([]byte(formatOne[:cut])) == nil {
			t.Errorf("the first %d bytes were accepted", cut)
		}
	}
	if err := baseline.UnmarshalBinary([]byte("\x03")); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v, want advice to upgrade", err)
	}
	if !bytes.Equal(marshal(t, &baseline), marshal(t, &trend.Memory{})) {
		t.Error("a refused baseline was partly loaded")
	}
}
