package watermark_test

import (
	"testing"
	"time"

	"hybridseg/stream/internal/watermark"
)

func TestTheWaitFollowsTheDisorder(t *testing.T) {
	const least, most = 15 * time.Second, 5 * time.Minute
	every := func(n int, delay time.Duration) func(int) time.Duration {
		return func(i int) time.Duration {
			if i%n == 0 {
				return delay
			}
			return time.Second
		}
	}
	var d watermark.Disorder
	at := noon
	for _, phase := range []struct {
		name  string
		lasts time.Duration
		delay func(post int) time.Duration
		want  time.Duration
	}{
		{"jitter within the grace", 10 * time.Minute, every(2, least), 0},
		{"rare stragglers", 10 * time.Minute, every(1000, 2*time.Minute), 0},
		{"posts that are hours old", 10 * time.Minute, every(10, 3*time.Hour), 0},
		{"a collector that falls behind", 10 * time.Second, every(2, 58*time.Second), time.Minute},
		{"and further behind", 10 * time.Second, every(2, most), most},
		{"a short calm", 9 * time.Minute, every(1, 0), most},
		{"a long calm", 12 * time.Minute, every(1, 0), 0},
		{"one post in fifty", 5 * time.Minute, every(50, 30*time.Second), 30 * time.Second},
	} {
		for i, end := 1, at.Add(phase.lasts); at.Before(end); i, at = i+1, at.Add(100*time.Millisecond) {
			d.Observe(at, phase.delay(i), least, most)
		}
		if got := d.Wait(at); got != phase.want {
			t.Fatalf("after %s the wait is %v, want %v", phase.name, got, phase.want)
		}
	}
	if got := d.Wait(at.Add(time.Hour)); got != 0 {
		t.Errorf("an hour of silence leaves a wait of %v", got)
	}
}
