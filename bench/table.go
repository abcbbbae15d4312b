package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

const mebibyte = 1 << 20

// report prints a row that has no target.
func report(work, format string, args ...any) {
	fmt.Printf("| %s | | %s | |\n", work, fmt.Sprintf(format, args...))
}

// judge prints a row beside its target.
func judge(work, target string, met bool, format string, args ...any) {
	verdict := "**no**"
	if met {
		verdict = "yes"
	}
	fmt.Printf("| %s | %s | %s | %s |\n", work, target, fmt.Sprintf(format, args...), verdict)
}

// judgeRate prints a rate of posts whose target is a multiple of prose's.
func judgeRate(work string, rate, prose, target float64) {
	judge(work, fmt.Sprintf("≥ %g × prose", target), rate >= target*prose, "%.2f ×: %s posts a CPU second", rate/prose, count(rate))
}

func perSecond(posts int, d time.Duration) float64 { return float64(posts) / d.Seconds() }

func count[N int | float64](n N) string { return humanize.Comma(int64(n)) }
