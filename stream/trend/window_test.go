package trend_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/trend"
)

func TestFirstAndLastBoundTheWindowsThatHoldATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		slide := time.Duration(1+random.IntN(9)) * time.Second
		w := trend.Windows{Slide: slide, Length: slide + time.Duration(random.IntN(30))*time.Second}
		// Either side of the epoch, and on or just beside a boundary.
		at := time.Unix(int64(random.IntN(200)-100), int64(random.IntN(3)-1))
		first, last := w.First(at), w.Last(at)
		for i := first - 2; i <= last+2; i++ {
			holds := !at.Before(w.Start(i)) && at.Before(w.End(i))
			if holds != (first <= i && i <= last) {
				t.Fatalf("%+v: windows %d to %d hold %v, but for %d it is %v", w, first, last, at, i, holds)
			}
		}
		if lastPane := w.Last(w.End(last).Add(-1)); lastPane != last+w.Panes()-1 {
			t.Fatalf("%+v: window %d ends in pane %d, but has %d panes", w, last, lastPane, w.Panes())
		}
	}
}

func TestWindowsReachTheYear9999(t *testing.T) {
	w := trend.Windows{Length: time.Hour, Slide: time.Hour}
	at := time.Date(9999, time.June, 1, 7, 30, 0, 0, time.UTC)
	if got, want := w.Start(w.First(at)), at.Add(-30*time.Minute); !got.Equal(want) {
		t.Errorf("the window starts at %v, want %v", got, want)
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, w := range map[string]trend.Windows{
		"longer than zero":       {Length: time.Minute},
		"longer than the window": {Length: time.Minute, Slide: time.Hour},
		"whole milliseconds":     {Length: time.Minute, Slide: time.Microsecond},
	} {
		if err := w.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", w, err, want)
		}
	}
}
