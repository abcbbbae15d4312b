package story

import (
	"math"
	"time"
)

const (
	steps = 60 // into which a window is cut
	// A story's pace in the latest steps is set against its pace before them.
	latestSteps     = steps / 5
	faster, slower  = 1.25, 0.6
	leastDeviations = 1.5
)

// A course is how a term has gone within one window.
type course struct {
	started      time.Time
	fromTheStart bool // of the window, so it may have begun before
	status       string
}

// courseOf takes now, which is the offset of the window's newest post, since the window may be open.
func courseOf(w *Window, t *term, now int32) course {
	seconds := max(1, int64(math.Ceil(w.End.Sub(w.Start).Seconds())))
	stepOf := func(offset int32) int { return int(min(max(0, int64(offset))*steps/seconds, steps-1)) }
	var weights [steps]int64
	for _, post := range t.Posts {
		weights[stepOf(w.Posts[post].Offset)] += int64(w.Posts[post].Weight)
	}
	passed := weights[:stepOf(now)+1]
	first, started := onset(passed, t), now
	for _, post := range t.Posts {
		if offset := w.Posts[post].Offset; stepOf(offset) >= first {
			started = min(started, offset)
		}
	}
	return course{w.Start.Add(time.Duration(started) * time.Second), first < latestSteps, statusOf(passed, first, t)}
}

// onset returns the step before which the term has fallen furthest behind a pace halfway between its usual one and its present one.
func onset(weights []int64, t *term) (first int) {
	pace := int64(float64(t.weight) * (1 + min(1, t.Expected/t.Voices)) / 2)
	var lead, least int64
	for step, weight := range weights {
		if lead < least {
			first, least = step, lead
		}
		lead += weight*int64(len(weights)) - pace
	}
	return first
}

func statusOf(weights []int64, first int, t *term) string {
	cut := len(weights) - latestSteps
	if cut <= first {
		return Rising
	}
	var latest int64
	for _, weight := range weights[cut:] {
		latest += weight
	}
	var before int64
	for _, weight := range weights[first:cut] {
		before += weight
	}
	voices := float64(float64(latest) * t.Voices / float64(t.weight))
	steady := float64(before) * t.Voices / float64(t.weight) * latestSteps / float64(cut-first)
	switch noise := float64(leastDeviations * math.Sqrt(steady)); {
	case voices > max(faster*steady, steady+noise):
		return Rising
	case voices < min(slower*steady, steady-noise):
		return Fading
	}
	return Steady
}
