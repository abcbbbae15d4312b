package trend_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hybridseg/stream/scan"
	"hybridseg/stream/trend"
)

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
		for count := range scan.Windows(engine, trend.DefaultGrace, slices.Values(f.sorted()), nil) {
			for r := range count.PostRecords(f.analysed(engine)) {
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
