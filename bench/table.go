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

func perSecond(posts int, d time.Duration) float64 { return float64(posts) / d.Seconds() }

func count[N int | float64](n N) string { return humanize.Comma(int64(n)) }
