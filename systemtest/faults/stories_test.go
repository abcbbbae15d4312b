//go:build unix

package faults

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/story"
)

func TestAStoryOutlastsRedisAndIsThatOfScan(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3, never)
	fillers := strings.Fields("just really so very well still again maybe here now there then")
	shake := func() {
		posts := r.invent(r.slide)
		for i := 0; i < len(posts); i += 2 {
			posts[i].Text = fmt.Sprintf("%s %s %s, earthquake, %s %s", pick(r, fillers), pick(r, fillers), pick(r, fillers), pick(r, fillers), pick(r, fillers))
		}
		r.send(posts...)
	}
	r.joinAll(2)
	r.flow(6 * time.Minute)
	for range 4 {
		shake()
	}
	r.settle()
	r.waitMetric(`stories_published_total{status="new"}`, 1)
	r.flushRedis()
	r.flow(time.Minute)
	r.finish()

	want, ids := map[time.Time][]story.Story{}, map[string]bool{}
	for line := range strings.Lines(r.runScan("--stories")) {
		s := decode[story.Story](r, []byte(line))
		want[s.WindowEnd], ids[s.ID] = append(want[s.WindowEnd], s), true
	}
	if len(want) < 3 || len(ids) != 1 {
		t.Errorf("scan should tell one story for several windows: %+v", want)
	}
	for _, summary := range r.summaries() {
		if got, want := summary.Stories, want[summary.WindowEnd]; len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, but scan has %+v", got, want)
		}
	}
}
