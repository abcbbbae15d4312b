package postfile_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"hybridseg/stream/post"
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
			if must(t, pacer.Wait(t.Context(), post.Post{Time: step.posted})); time.Since(start) != step.due {
				t.Errorf("%v came after %v, want %v", step.posted, time.Since(start), step.due)
			}
		}

		must(t, pacer.Wait(t.Context(), post.Post{Retracts: post.OnePost, Time: nextYear.Add(30 * time.Minute)}))
		if time.Since(start) != 18*time.Second {
			t.Error("a retraction was waited for")
		}

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := pacer.Wait(ctx, post.Post{Time: nextYear.Add(time.Hour)}); !errors.Is(err, context.Canceled) {
			t.Errorf("an interrupted wait gave %v", err)
		}
	})
}
