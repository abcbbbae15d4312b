package progress_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/cmd/hybridseg/internal/progress"
)

// A screen shows what a terminal would after text with carriage returns.
type screen struct{ strings.Builder }

func (s *screen) shown() string {
	var lines []string
	for line := range strings.SplitSeq(s.String(), "\n") {
		shown := ""
		for over := range strings.SplitSeq(line, "\r") {
			shown = over + shown[min(len(over), len(shown)):]
		}
		lines = append(lines, strings.TrimRight(shown, " "))
	}
	return strings.Join(lines, "\n")
}

func TestMeter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal screen
		meter := progress.On(&terminal)
		for _, step := range []struct {
			name  string
			after time.Duration
			do    func()
			want  string
		}{
			{"quick work", 0, func() { meter.Show("reading", 1, 4) }, ""},
			{"a bar", time.Second, func() { meter.Show("reading", 1, 4) }, "reading [=====               ] 25%"},
			{"too soon", time.Millisecond, func() { meter.Show("reading", 2, 4) }, "reading [=====               ] 25%"},
			{"a count", time.Second, func() { meter.Show("posts", 7, 0) }, "posts: 7"},
			{"a new stage", 0, func() { meter.Show("next", 0, 0) }, "next"},
			{"a message", 0, func() { fmt.Fprintln(meter.Above(&terminal), "oh") }, "oh\n"},
			{"a label", time.Second, func() { meter.Show("sorting", 0, 0) }, "oh\nsorting"},
			{"the end", 0, meter.Clear, "oh\n"},
		} {
			time.Sleep(step.after)
			if step.do(); terminal.shown() != step.want {
				t.Errorf("%s: got %q, want %q", step.name, terminal.shown(), step.want)
			}
		}
	})
}

func TestOnlyATerminalShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		meter := progress.New(&log)
		time.Sleep(time.Minute)
		meter.Show("reading", 1, 4)
		fmt.Fprint(meter.Above(&log), "oh")
		if meter.Clear(); log.String() != "oh" {
			t.Errorf("got %q", log.String())
		}
	})
}
