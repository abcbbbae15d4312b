package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

const mebibyte = 1 << 20

// report prints a row.
func report(work, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", work, fmt.Sprintf(format, args...))
}

func perSecond(posts int, d time.Duration) float64 { return float64(posts) / d.Seconds() }

func count[N int | float64](n N) string { return humanize.Comma(int64(n)) }
