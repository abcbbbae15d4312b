package postfile_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/stream/postfile"
)

func TestPacer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pacer, start := postfile.Pacer{Speed: 10}, time.Now()
		nextYear := noon.AddDate(1, 0, 0)
		for _, step := range []struct {
			posted time.Time
			due    time.Duration
		}{
			{noon, 0},
			{noon.Add(time.Minute), 6 * time.Second},
			{noon.Add(time.Second), 6 * time.Second},
			{time.Time{}, 6 * time.Second},
			{noon.Add(2 * time.Minute), 12 * time.Second},
			{nextYear, 12 * time.Second},
			{nextYear.Add(time.Minute), 18 * time.Second},
		} {
			if must(t, pacer.Wait(t.Context(), step.posted)); time.Since(start) != step.due {
				t.Errorf("%v came after %v, want %v", step.posted, time.Since(start), step.due)
			}
		}

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := pacer.Wait(ctx, nextYear.Add(time.Hour)); !errors.Is(err, context.Canceled) {
			t.Errorf("an interrupted wait gave %v", err)
		}
	})
}

func TestDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, test := range map[string]struct {
		second    func(i int) int
		backwards bool
	}{
		"oldest first":         {func(i int) int { return i }, false},
		"jitter":               {func(i int) int { return i + random.IntN(600) }, false},
		"a replay starts over": {func(i int) int { return i%5000 + random.IntN(3) }, false},
		"quick polls of pages": {func(i int) int { return (i/100*200 - i) / 10 }, false},
		"newest first":         {func(i int) int { return -i }, true},
		"and dense":            {func(i int) int { return -i / 100 }, true},
		"and with jitter":      {func(i int) int { return -10*i + random.IntN(15) }, true},
	} {
		var direction postfile.Direction
		got := false
		for i := 0; i < 10_000 && !got; i++ {
			got = direction.Backwards(at(test.second(i), "").Time)
		}
		if got != test.backwards {
			t.Errorf("%s: backwards is %v", name, got)
		}
	}
}
