package main

import (
	"fmt"
	"slices"
	"time"
)

// A race compares one of hybridseg's rates with prose's. A shared machine's speed moves from minute
// to minute, so the two take turns, and each of our turns is compared with prose's before and after it.
type race struct {
	work  string
	posts int      // in one of our turns
	texts []string // prose's sample of them
	turn  func() (cpu time.Duration, err error)
}

func (b *bench) race(r race) error {
	before, err := proseRate(r.texts)
	if err != nil {
		return err
	}
	var ours, prose, ratios []float64
	for range b.Turns {
		cpu, err := r.turn()
		if err != nil {
			return err
		}
		after, err := proseRate(r.texts)
		if err != nil {
			return err
		}
		rate, beside := perSecond(r.posts, cpu), (before+after)/2
		ours, prose, ratios, before = append(ours, rate), append(prose, beside), append(ratios, rate/beside), after
	}
	report(r.work, "%s: %s posts a CPU second against prose's %s", withRange(ratios), count(median(ours)), count(median(prose)))
	return nil
}

// sample returns at most n texts, evenly spaced.
func sample(texts []string, n int) []string {
	picked := make([]string, min(n, len(texts)))
	for i := range picked {
		picked[i] = texts[i*len(texts)/len(picked)]
	}
	return picked
}

func median[T float64 | time.Duration](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func withRange(ratios []float64) string {
	return fmt.Sprintf("%.2f × (%.2f–%.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}
